// Declares a storage buffer as an array that GPU_BUFFER can find by its name. Slots are 0 to 7.
// clang-format off
#define BUFFER(slot, access, type, name) layout(std430, binding = slot) access buffer name##_block { type name[]; }
// clang-format on
