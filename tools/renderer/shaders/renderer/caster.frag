// Writes depth for a shadow map. In a transmittance map it writes black, and in alpha the nearness
// to the light.
out vec4 target;

void main()
{
    target = vec4(0.0, 0.0, 0.0, 1.0 - gl_FragCoord.z);
}
