/* Environments made from a formula. */
#ifndef TARN_TESTS_ENVIRONMENTS_H
#define TARN_TESTS_ENVIRONMENTS_H

#include "support/target.h"

#include <tarn/light.h>

typedef double radiance_function(vec3s direction);

/* Makes one the context's, until the test ends. With NULL it is the physical sky. */
tarn_environment *light_with(radiance_function *radiance);

/* 1 + 0.8 x */
double ramp_along_x(vec3s direction);

#endif
