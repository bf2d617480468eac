#include <tarn/tarn.h>

#include <stdio.h>

int main(void)
{
    return puts(tarn_version()) < 0;
}
