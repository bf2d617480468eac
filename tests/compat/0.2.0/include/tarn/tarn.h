/* Tarn: real-time liquids for OpenGL. This header holds what all the effects share.
 *
 * Units are metres and seconds, with y up. Matrices are 16 floats in column-major order. Colours in
 * structs are sRGB; colours in textures are linear and premultiplied.
 *
 * Structs that start with `struct_size` may gain members at their end. Fill one with its `defaults`
 * function and change what you need: zero never means "default". A value after a semicolon in a
 * member's comment, or at its start, is the default.
 *
 * A call that fails changes nothing. The library never prints, exits or aborts.
 *
 * The GL contract
 * ---------------
 * Call with the GL context current that the tarn_context was made on, from one thread at a time.
 * Separate contexts share nothing, and may run on separate threads.
 *
 * Every call works from any state of core GL or GLES, and restores all that it changed. It ignores
 * your scissor, stencil and masks, and writes only draw buffer 0 of your framebuffer. It never
 * reads glGetError and never sets a debug callback; only an allocation that the driver refuses
 * leaves an error in your queue, and before GL 4.5 a texture of the wrong target.
 *
 * Textures and framebuffers are checked when you pass them: one that is deleted, incomplete, of an
 * integer format or of the wrong size is TARN_ERROR_INVALID. GLES 3.0 and WebGL cannot query a
 * texture's size or format, so there a texture of another size is stretched to fit.
 *
 * These must not be active during a call, because GL cannot save and restore them:
 *   - transform feedback that is not paused, conditional rendering, glBegin or a display list;
 *   - an occlusion or primitive query, unless it should count Tarn's draws;
 *   - a current program that you have already deleted, or a debug-group stack that is full;
 *   - state that only an extension, or the compatibility profile's glPixelTransfer, can set.
 * If your shaders wrote an input texture as an image, issue the memory barrier yourself. */
#ifndef TARN_TARN_H
#define TARN_TARN_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define TARN_API __attribute__((visibility("default")))
#else
#define TARN_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the linked library, such as "1.2.3". */
TARN_API const char *tarn_version(void);

/* ---- Errors -------------------------------------------------------------------------------- */

typedef enum tarn_status {
    TARN_OK = 0,
    TARN_ERROR_INVALID = 1,     /* an argument is wrong */
    TARN_ERROR_UNSUPPORTED = 2, /* the GL context lacks something */
    TARN_ERROR_MEMORY = 3,      /* CPU or GPU memory ran out */
    TARN_ERROR_SHADER = 4       /* the driver could not compile a shader */
} tarn_status;

typedef struct tarn_error {
    tarn_status status;
    char text[508]; /* one sentence: the key, the value, and what is allowed */
} tarn_error;

/* ---- Parameter tables ------------------------------------------------------------------------
 * Every struct with defaults has a table that describes its members, for editors and file formats.
 */

typedef enum tarn_param_type {
    TARN_PARAM_FLOAT = 0,
    TARN_PARAM_INT = 1,
    TARN_PARAM_BOOL = 2,   /* an int32_t, 0 or 1 */
    TARN_PARAM_CHOICE = 3, /* an int32_t index into `choices` */
    TARN_PARAM_COLOR = 4,  /* three floats, sRGB */
    TARN_PARAM_OBJECT = 5, /* a uint32_t: the name of a GL texture or framebuffer */
    TARN_PARAM_MATRIX = 6, /* 16 floats, the identity by default */
    TARN_PARAM_DOUBLE = 7  /* for a host's own tables; the library's structs have none */
} tarn_param_type;

typedef struct tarn_param {
    const char *key; /* the member's name */
    tarn_param_type type;
    uint32_t offset;            /* in bytes, from the start of the struct */
    uint32_t count;             /* scalars in the member */
    double initial[4];          /* the default */
    double range[2];            /* what each scalar may be, inclusive */
    double slider[2];           /* the part of the range that is usually useful */
    const char *unit;           /* "" if it has none */
    const char *help;           /* one line */
    const char *const *choices; /* of a choice: its names, then NULL */
} tarn_param;

typedef struct tarn_param_table {
    const char *name;
    const tarn_param *rows;
    uint32_t row_count;
    uint32_t struct_size;
} tarn_param_table;

/* Sets `struct_size` to `size`, and every member within the first `size` bytes to its default. */
TARN_API void tarn_params_init(const tarn_param_table *table, void *params, size_t size);

/* Checks one member, or all, against the table. `error` may be NULL. */
TARN_API tarn_status tarn_param_check(const tarn_param_table *table, const tarn_param *row,
                                      const void *params, tarn_error *error);
TARN_API tarn_status tarn_params_check(const tarn_param_table *table, const void *params,
                                       tarn_error *error);

/* Reads or writes scalar `index` of a member, whatever its type. */
TARN_API double tarn_param_get(const tarn_param *row, const void *params, uint32_t index);
TARN_API void tarn_param_set(const tarn_param *row, void *params, uint32_t index, double value);

/* The row named `key`, in any ASCII case, or NULL. */
TARN_API const tarn_param *tarn_param_find(const tarn_param_table *table, const char *key);

/* Reads `text` into the row's member of `params`, and checks its range. The locale has no effect.
 *
 *     numbers          0.5    1/60    640 360    640x360    (0, 1, 0); a matrix is 16, by columns
 *     a colour         #e8442e    #f80    0.9 0.3 0.2
 *     a bool           yes    on    true    1    no    off    false    0
 *     a choice         its name, in any ASCII case
 *
 * A comment that starts with ; or # may follow. A message starts with "TABLE.KEY", or with the key
 * alone if `table` is NULL. `error` may be NULL. */
TARN_API tarn_status tarn_param_parse(const tarn_param_table *table, const tarn_param *row,
                                      const char *text, void *params, tarn_error *error);

/* Holds the text of any row of up to 16 scalars, with its terminator. */
#define TARN_PARAM_TEXT_SIZE 512

/* Writes the member as short text that tarn_param_parse reads back exactly. As snprintf does, it
 * cuts the text to fit, terminates it unless `capacity` is 0, and returns its whole length. */
TARN_API size_t tarn_param_format(const tarn_param *row, const void *params, char *text,
                                  size_t capacity);

/* Declares `PREFIX_table()`, and defines `PREFIX_defaults()` inline, so that `struct_size` is the
 * size in the caller's headers. */
#define TARN_DECLARE_DEFAULTS(type, prefix)                        \
    TARN_API const tarn_param_table *prefix##_table(void);         \
    static inline type prefix##_defaults(void)                     \
    {                                                              \
        type value;                                                \
        tarn_params_init(prefix##_table(), &value, sizeof(value)); \
        return value;                                              \
    }

/* ---- Context ------------------------------------------------------------------------------- */

typedef enum tarn_backend {
    TARN_BACKEND_AUTO = 0,     /* compute on hardware that has it, fragment otherwise */
    TARN_BACKEND_FRAGMENT = 1, /* GL 3.3 or GLES 3.0 */
    TARN_BACKEND_COMPUTE = 2   /* GL 4.3 or GLES 3.1 */
} tarn_backend;

typedef struct tarn_context_params {
    uint32_t struct_size;
    int32_t backend;         /* a tarn_backend; auto */
    int32_t memory_limit_mb; /* creation that would pass this much GPU memory fails; 16384 */
    int32_t debug_groups;    /* pushes debug groups, which a debug callback also receives; 1 */
} tarn_context_params;

/* tarn_context_defaults(), tarn_context_table() */
TARN_DECLARE_DEFAULTS(tarn_context_params, tarn_context)

typedef struct tarn_context tarn_context;
typedef void (*tarn_gl_function)(void);
typedef tarn_gl_function (*tarn_get_proc)(void *user, const char *name);
typedef void (*tarn_log_function)(void *user, const char *text);

/* Loads a private table of GL functions through `get_proc`, which is not kept. `params` and `error`
 * may be NULL. Returns NULL on failure. `get_proc` must find the functions of GL 1.1 too, which
 * wglGetProcAddress alone does not. */
TARN_API tarn_context *tarn_context_create(tarn_get_proc get_proc, void *user,
                                           const tarn_context_params *params, tarn_error *error);

/* Destroy the context's effects first. NULL is allowed, as in every `destroy`. */
TARN_API void tarn_context_destroy(tarn_context *context);

/* Call this when the GL context is lost or gone. The context and its effects then allow only
 * `destroy`, which frees their memory and makes no GL call. */
TARN_API void tarn_context_abandon(tarn_context *context);

/* The error of the latest failed call on the context or one of its effects. */
TARN_API const tarn_error *tarn_context_error(const tarn_context *context);

/* `log` gets the text of each failure as it happens, and the driver's whole log for a shader. */
TARN_API void tarn_context_set_log(tarn_context *context, tarn_log_function log, void *user);

/* The back end in use: never auto. */
TARN_API tarn_backend tarn_context_backend(const tarn_context *context);

/* GL's renderer and version strings. They live as long as the context. */
TARN_API const char *tarn_context_renderer(const tarn_context *context);
TARN_API const char *tarn_context_gl_version(const tarn_context *context);

/* Bytes of textures and buffers that the context's effects hold. */
TARN_API uint64_t tarn_context_memory(const tarn_context *context);

/* Advances the shaders that the effects' `precompile` functions have queued, and returns how many
 * are left. Call it once a frame: at 0, `create` has no shader to wait for. A call starts no more
 * work after 4 ms, but a driver that does not compile in the background holds it for one whole
 * shader. A shader that fails counts as done, and `create` gives its error. */
TARN_API int tarn_context_poll_shaders(tarn_context *context);

/* Saves and restores the GL state once around several calls, instead of once in each. Make
 * no GL calls of your own in between. Pairs may nest. */
TARN_API void tarn_context_begin(tarn_context *context);
TARN_API void tarn_context_end(tarn_context *context);

/* ---- Time ---------------------------------------------------------------------------------- */

/* A fixed-timestep accumulator. Step every effect by one clock to keep them synchronized. */
typedef struct tarn_clock {
    double step;      /* seconds in a step */
    double owed;      /* seconds that have elapsed and are not yet stepped */
    int64_t steps;    /* steps returned so far */
    int64_t catch_up; /* the most steps that one advance returns; 0 for no limit */
} tarn_clock;

/* A clock at zero whose `catch_up` is 0.05 s of steps, and at least 2. */
TARN_API tarn_clock tarn_clock_make(double step);

/* Returns the steps now due. Time beyond `catch_up` is dropped, so a stall causes no burst.
 * Negative and non-finite times count as zero. */
TARN_API int tarn_clock_advance(tarn_clock *clock, double elapsed);

/* The fraction of a step that has elapsed since the last one, from 0 to 1, for interpolation. */
TARN_API double tarn_clock_fraction(const tarn_clock *clock);

/* The seconds by which a step ends before the present. `due` counts down from what the last advance
 * returned, and is 1 for the last step. */
TARN_API double tarn_clock_lag(const tarn_clock *clock, int due);

/* ---- Drawing between steps -------------------------------------------------------------------
 * Frames seldom fall on steps. After a frame's steps, call each effect's `interpolate` with
 * tarn_clock_fraction(), and motion is even at any frame rate. Its draws and textures then show the
 * moment that far through its last step: 0 is the start, and 1 the end. This lasts until the next
 * step, and changes neither the simulation nor what `read` gives. */

/* ---- Saved state -----------------------------------------------------------------------------
 * An effect's `save` returns the size of its state in bytes, and writes it to `data` if `capacity`
 * holds it; so call it first with NULL. It returns 0 on failure, and waits for the GPU.
 *
 * `restore` takes that state, from any driver or back end, and from any earlier release. On the
 * same build, driver and back end, the steps after it give the same bytes as those after the save
 * did. It refuses a state that is cut short, damaged, of another effect, or for other grids or
 * sizes.
 *
 * A state holds no parameters, textures or meshes. Give the effect those first, as they were. */

/* ---- Sleep -----------------------------------------------------------------------------------
 * A fluid, a water or a bottle that has come to rest falls asleep, and its step then costs almost
 * nothing. Any input wakes it, in time for the next step. */

typedef enum tarn_activity {
    TARN_AWAKE = 0,
    TARN_ASLEEP_ANIMATED = 1, /* but its picture changes: dye fades, bumps scroll, or fizz rises */
    TARN_ASLEEP = 2           /* until the next input, every step leaves the same picture */
} tarn_activity;

/* Steps between two checks for rest on the GPU. Each is read that many steps late, so it does not
 * stall and runs are repeatable. */
#define TARN_SLEEP_INTERVAL 30

/* ---- Drawing ------------------------------------------------------------------------------- */

typedef enum tarn_encoding {
    TARN_ENCODING_SRGB = 0,  /* the target holds sRGB, as a window does, whatever its format */
    TARN_ENCODING_LINEAR = 1 /* it holds linear light; GL encodes that if its format is sRGB */
} tarn_encoding;

/* A draw's render target and camera. Flat effects ignore matrices and depth. */
typedef struct tarn_view {
    uint32_t struct_size;
    uint32_t framebuffer;   /* 0. It may be multisampled */
    int32_t viewport[4];    /* x, y, width, height */
    float view[16];         /* world to eye */
    float projection[16];   /* eye to clip; perspective or orthographic */
    int32_t encoding;       /* a tarn_encoding; sRGB */
    int32_t tone_map;       /* 1. With 0, the output is HDR, for your own tone map */
    int32_t flip_y;         /* 0. With 1, the top row is row 0, as with GL_UPPER_LEFT */
    int32_t zero_to_one;    /* 0. With 1, clip depth runs from 0 to 1, as with GL_ZERO_TO_ONE */
    int32_t reversed_depth; /* 0. With 1, reversed-Z: nearer is greater */
    int32_t dither;         /* 1. Against banding in sRGB of 8 bits; 0 suits a deeper target */
} tarn_view;

/* tarn_view_defaults(), tarn_view_table() */
TARN_DECLARE_DEFAULTS(tarn_view, tarn_view)

/* The size of a field as `read` and `write` lay it out: floats in C order, row 0 at the bottom. */
typedef struct tarn_shape {
    int32_t rows, columns, channels;
} tarn_shape;

/* ---- Palettes ------------------------------------------------------------------------------ */

typedef enum tarn_palette {
    TARN_PALETTE_AURORA = 0,
    TARN_PALETTE_EMBER = 1,
    TARN_PALETTE_OCEAN = 2,
    TARN_PALETTE_ORCHID = 3,
    TARN_PALETTE_PIGMENT = 4,
    TARN_PALETTE_RAINBOW = 5
} tarn_palette;

/* The palettes' names in order, then NULL. */
TARN_API const char *const *tarn_palette_names(void);

/* The sRGB colour at `position`, which repeats with period 1. An unknown palette is the first. */
TARN_API void tarn_palette_color(tarn_palette palette, double position, float color[3]);

/* ---- What effects take in and give out ------------------------------------------------------ */

/* A Gaussian of velocity and dye: both fall off as exp(-d²/radius²). */
typedef struct tarn_splat {
    uint32_t struct_size;
    float position[2];
    float radius;      /* 0.05 */
    float velocity[2]; /* added to the flow at the centre */
    float color[3];    /* white */
    float amount;      /* of dye at the centre; 1. With 0 it adds only velocity */
} tarn_splat;

/* tarn_splat_defaults(), tarn_splat_table() */
TARN_DECLARE_DEFAULTS(tarn_splat, tarn_splat)

/* Some liquid on its way from one effect to another. Bottles, spills and particles give parcels,
 * and bottles and water take them. The defaults are of clear water. */
typedef struct tarn_parcel {
    uint32_t struct_size;
    float position[3], velocity[3];   /* in the world */
    float volume;                     /* m³; 0 */
    float color[3], color_depth;      /* white takes this colour through this much of it */
    float turbidity, glow, viscosity; /* as a bottle's */
} tarn_parcel;

/* tarn_parcel_defaults(), tarn_parcel_table() */
TARN_DECLARE_DEFAULTS(tarn_parcel, tarn_parcel)

/* ---- Obstacles ----------------------------------------------------------------------------- */

typedef enum tarn_obstacle_shape {
    TARN_OBSTACLE_CIRCLE = 0,
    TARN_OBSTACLE_BOX = 1,
    TARN_OBSTACLE_MASK = 2
} tarn_obstacle_shape;

#define TARN_MAX_OBSTACLES 256

/* A solid in a 2D domain, which stops the fluid and reflects ripples. However thin it is, it makes
 * a wall at least one cell thick. To move it, give it a velocity and a spin, and before each step
 * set it where it is at that step's end: see tarn_obstacle_extrapolate. */
typedef struct tarn_obstacle {
    uint32_t struct_size;
    int32_t shape;          /* a tarn_obstacle_shape; circle */
    float position[2];      /* the centre */
    float radius;           /* of a circle; 0.1 */
    float size[2];          /* the full extent of a box or a mask; 0.2 0.2 */
    float rotation_degrees; /* anticlockwise */
    float velocity[2];      /* imparted to the fluid; it does not move the obstacle */
    float spin_degrees;     /* angular velocity about the centre, likewise */
    uint32_t mask;          /* a 2D texture, solid where red is over 0.5. Keep it while it is set */
} tarn_obstacle;

/* tarn_obstacle_defaults(), tarn_obstacle_table() */
TARN_DECLARE_DEFAULTS(tarn_obstacle, tarn_obstacle)

/* Moves and turns it by its velocity and spin, over `seconds`. Minus tarn_clock_lag() takes it from
 * where it is in this frame to where it was at the end of a step. */
TARN_API void tarn_obstacle_extrapolate(tarn_obstacle *obstacle, double seconds);

#ifdef __cplusplus
}
#endif

#endif
