#include <tarn/tarn.h>

const char *tarn_version(void)
{
    return TARN_VERSION_STRING;
}
