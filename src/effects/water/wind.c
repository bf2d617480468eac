#include "effects/water/wind.h"

#include "core/numeric.h"
#include "core/random.h"

#define WIND_STREAM 0x77696e64
#define TEXELS 256
#define MIN_TURNS 6.0f /* of a cascade's longest wave, across its tile */
#define BAND 4.87f     /* its longest over its shortest; no whole number, so tiles never line up */
#define LONGEST 0.55f  /* the least wavenumber, over the peak's */
#define DISPLACING_CASCADES 2 /* the last only tilts the normal */

/* Of a frequency over the peak's, and without its constant factor. */
static float jonswap(float frequency)
{
    float width = frequency < 1 ? 0.07f : 0.09f;
    return powf(frequency, -5) * expf(-1.25f * powf(frequency, -4)) *
           powf(3.3f, expf(-square((frequency - 1) / width) / 2));
}

static bool is_taken(const wind_wave *waves, int index)
{
    for (int i = 0; i < index; i++) {
        if (waves[i].turns[0] == waves[index].turns[0] &&
            waves[i].turns[1] == waves[index].turns[1])
            return true;
    }
    return false;
}

/* Lengths are spread evenly in their logarithm. Directions spread wider for shorter waves. */
static void choose_waves(wind_wave *waves, int cascade, random_stream *random)
{
    float scale = LONGEST * powf(BAND, (float)cascade) / MIN_TURNS;
    for (int i = 0; i < WIND_WAVES; i++) {
        wind_wave *wave = &waves[i];
        float turns = MIN_TURNS * powf(BAND, ((float)i + 0.5f) / WIND_WAVES);
        float spread = fminf(0.9f + 0.35f * fabsf(logf(scale * turns)), 2.2f);
        do {
            float angle = random_between(random, 0, spread);
            angle -= random_between(random, 0, spread);
            wave->turns[0] = roundf(turns * cosf(angle));
            wave->turns[1] = roundf(turns * sinf(angle));
            spread *= 1.05f;
        } while (is_taken(waves, i));
        float frequency = sqrtf(scale * turns);
        wave->amplitude = sqrtf(jonswap(frequency) * frequency);
        wave->phase = random_between(random, 0, 1);
        wave->frequency = sqrtf(scale * hypotf(wave->turns[0], wave->turns[1]));
    }
}

/* Of the height, or with a `power` of 1, of the slope. */
static float variance(const wind_sea *sea, int cascade, float power)
{
    float sum = 0;
    for (const wind_wave *wave = sea->waves[cascade]; wave < sea->waves[cascade] + WIND_WAVES;
         wave++)
        sum += square(wave->amplitude *
                      powf(square(wave->frequency * sea->peak_frequency) / GRAVITY, power));
    return sum / 2;
}

static void scale_variance(wind_sea *sea, int first_cascade, float factor)
{
    for (int cascade = first_cascade; cascade < WIND_CASCADES; cascade++) {
        for (int i = 0; i < WIND_WAVES; i++)
            sea->waves[cascade][i].amplitude *= sqrtf(factor);
    }
}

/* The height and the peak follow the fetch laws, up to a fully developed sea's (Pierson and
 * Moskowitz 1964). The slopes are held to what Cox and Munk (1954) measured, which flattens the
 * short waves; and the long ones too, in the lightest airs. */
void tarn_wind_set(wind_sea *sea, const tarn_water_params *params)
{
    *sea = (wind_sea){.age = sea->age};
    if (params->wind_speed <= 0)
        return;
    float speed = fmaxf(params->wind_speed, 0.1f);
    float angle = wrapped_radians(params->wind_direction_degrees);
    sea->axes[0] = point3(cosf(angle), 0, -sinf(angle));
    sea->axes[1] = point3(-sinf(angle), 0, -cosf(angle));
    sea->peak_frequency =
        fmaxf(22 * cbrtf(square(GRAVITY) / (speed * params->fetch)), 0.877f * GRAVITY / speed);

    random_stream random = random_start(params->seed, WIND_STREAM);
    for (int cascade = 0; cascade < WIND_CASCADES; cascade++) {
        sea->wavenumber[cascade] =
            square(sea->peak_frequency) / GRAVITY * powf(BAND, (float)cascade);
        sea->tile[cascade] = 2 * (float)PI * MIN_TURNS / (LONGEST * sea->wavenumber[cascade]);
        choose_waves(sea->waves[cascade], cascade, &random);
    }
    float height =
        fminf(0.0016f * speed * sqrtf(params->fetch / GRAVITY), 0.21f * square(speed) / GRAVITY);
    float slopes = 0.003f * fminf(params->wind_speed, 1) + 0.00512f * params->wind_speed;
    scale_variance(sea, 0,
                   fminf(square(height / 4) / (variance(sea, 0, 0) + variance(sea, 1, 0)),
                         0.7f * slopes / variance(sea, 0, 1)));
    scale_variance(sea, 1,
                   fminf((slopes - variance(sea, 0, 1)) /
                             (variance(sea, 1, 1) + variance(sea, 2, 1) + FLT_MIN),
                         1));
    for (int cascade = 0; cascade < WIND_CASCADES; cascade++)
        sea->slope_variance[cascade] = variance(sea, cascade, 1);
}

static float phase_now(const wind_sea *sea, const wind_wave *wave)
{
    return wrap_phase(wave->phase - wave->frequency * sea->age / (2 * PI));
}

void tarn_wind_frames(const wind_sea *sea, vec3s origin, float frames[WIND_CASCADES][4])
{
    for (int cascade = 0; cascade < WIND_CASCADES; cascade++) {
        double tiles = sea->tile[cascade] > 0 ? 1.0 / sea->tile[cascade] : 0;
        for (int k = 0; k < 2; k++)
            frames[cascade][k] = wrap_phase(
                tiles * ((double)origin.x * sea->axes[k].x + (double)origin.z * sea->axes[k].z));
        frames[cascade][2] = (float)tiles;
        frames[cascade][3] = sea->wavenumber[cascade];
    }
}

/* A Gaussian stands for the sinc by which a rectangle filters a wave. */
void tarn_wind_add(const wind_sea *sea, const vec3s footprint[2], float below,
                   surface_sample *sample)
{
    if (sea->peak_frequency == 0)
        return;
    float frames[WIND_CASCADES][4];
    tarn_wind_frames(sea, sample->point, frames);
    float rise = 0;
    for (int i = 0; i < DISPLACING_CASCADES * WIND_WAVES; i++) {
        const wind_wave *wave = &sea->waves[i / WIND_WAVES][i % WIND_WAVES];
        const float *frame = frames[i / WIND_WAVES];
        vec3s wavevector =
            glms_vec3_scale(glms_vec3_muladds(sea->axes[0], wave->turns[0],
                                              glms_vec3_scale(sea->axes[1], wave->turns[1])),
                            2 * (float)PI * frame[2]);
        float wavenumber = glms_vec3_norm(wavevector);
        float lost = wavenumber * below + (square(glms_vec3_dot(wavevector, footprint[0])) +
                                           square(glms_vec3_dot(wavevector, footprint[1]))) /
                                              6;
        float amplitude =
            wave->amplitude * tanhf(frame[3] * sample->depth) * expf(-fminf(lost, 30));
        float phase =
            2 * (float)PI *
            (wave->turns[0] * frame[0] + wave->turns[1] * frame[1] + phase_now(sea, wave));
        float height = amplitude * cosf(phase);
        float lag = amplitude * sinf(phase);
        float frequency = wave->frequency * sea->peak_frequency;
        rise += height;
        sample->gradient = glms_vec3_muladds(wavevector, -lag, sample->gradient);
        sample->velocity =
            glms_vec3_muladds(wavevector, frequency * height / wavenumber, sample->velocity);
        sample->velocity.y += frequency * lag;
    }
    sample->point.y += rise;
    sample->depth = fmaxf(sample->depth + rise, 0);
}

wind_maps tarn_wind_maps_create(tarn_context *context)
{
    wind_maps maps = {.pool = tarn_gpu_pool(context)};
    maps.swell =
        tarn_gpu_mipmapped_field(&maps.pool, "long wind waves", TEXELS, TEXELS, GPU_RGBA16F);
    maps.chop =
        tarn_gpu_mipmapped_field(&maps.pool, "short wind waves", TEXELS, TEXELS, GPU_RGBA16F);
    maps.make = tarn_gpu_kernel2(&maps.pool, "water/tiles/make_wind.glsl",
                                 "WAVES=" TEXT_OF(WIND_WAVES) " TEXELS=" TEXT_OF(TEXELS),
                                 GPU_RGBA16F, GPU_RGBA16F);
    return maps;
}

void tarn_wind_maps_update(wind_maps *maps, const wind_sea *sea, float lag)
{
    if (!maps->make || maps->is_current)
        return;
    float waves[WIND_CASCADES * WIND_WAVES][4];
    for (int i = 0; i < COUNT_OF(waves); i++) {
        const wind_wave *wave = &sea->waves[i / WIND_WAVES][i % WIND_WAVES];
        memcpy(waves[i],
               (const float[]){wave->turns[0], wave->turns[1],
                               wave->amplitude * sea->wavenumber[i / WIND_WAVES],
                               wrap_phase(phase_now(sea, wave) +
                                          wave->frequency * sea->peak_frequency * lag / (2 * PI))},
               sizeof waves[i]);
    }
    tarn_gpu_run2(maps->make, &maps->swell, &maps->chop,
                  GPU_INPUTS(GPU_ARRAY("waves", waves, 4 * COUNT_OF(waves)),
                             GPU_FLOATS("wavenumber_of_turn", LONGEST / MIN_TURNS)));
    tarn_gpu_update_mipmaps(maps->pool.context, &maps->swell);
    tarn_gpu_update_mipmaps(maps->pool.context, &maps->chop);
    maps->is_current = true;
}
