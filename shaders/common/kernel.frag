// The fragment back end's main: draws kernel() into one target or two.
layout(location = 0) out vec4 first_target;
#if TARGETS == 2
layout(location = 1) out vec4 second_target;
#endif

void main()
{
#if TARGETS == 2
    vec4 second;
    first_target = kernel(ivec2(gl_FragCoord.xy), second);
    second_target = second;
#else
    first_target = kernel(ivec2(gl_FragCoord.xy));
#endif
}
