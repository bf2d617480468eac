# A toolchain file: cmake -B build-windows --toolchain cmake/mingw.cmake -DTARN_TOOLS=OFF
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
