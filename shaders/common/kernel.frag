// The fragment back end's main: draws kernel() into one target or two.
layout(location = 0) out vec4 first_target;
#if TARGETS == 2
layout(location = 1) out vec4 second_target;
#endif

void main()
{
#if defined(RUNS_ONCE) && !SHORTCUTS
    // This never happens. llvmpipe compiles a second, slightly faster copy of a shader that cannot
    // discard, which one run does not repay.
    if (gl_FragCoord.x < 0.0)
        discard;
#endif
#if TARGETS == 2
    vec4 second;
    first_target = kernel(ivec2(gl_FragCoord.xy), second);
    second_target = second;
#else
    first_target = kernel(ivec2(gl_FragCoord.xy));
#endif
}
