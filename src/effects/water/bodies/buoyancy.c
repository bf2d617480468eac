/* Hydrostatic pressure under a tilted plane, with Morison's (1950) added mass and drag. */
#include "effects/water/bodies/buoyancy.h"

#define ADDED_MASS 0.5f   /* of the water displaced: a sphere's */
#define HEAVE_MASS 0.3f   /* a flat bottom moves a layer this many beams thick */
#define WAVE_DAMPING 0.3f /* times sqrt(g beam): what bobbing loses to the waves that it makes */
#define SLAMMING 0.5f
#define MAX_SLOPE 1.0f

/* The principal axes of the covariance of the bounds, seen from above. */
body_extent tarn_body_extent(const water_body *body)
{
    const hull *shape = body->shape;
    if (shape->shape == HULL_SPHERE)
        return (body_extent){{point3(shape->radius, 0, 0), point3(0, 0, shape->radius)},
                             shape->radius};
    float xx = 0;
    float xz = 0;
    float zz = 0;
    body_extent extent = {0};
    for (int axis = 0; axis < 3; axis++) {
        vec3s half =
            glms_vec3_scale(body->rigid.place.rotation.col[axis], shape->half_size.raw[axis]);
        xx += half.x * half.x;
        xz += half.x * half.z;
        zz += half.z * half.z;
        extent.half_height += fabsf(half.y);
    }
    float angle = atan2f(2 * xz, xx - zz) / 2;
    float apart = hypotf((xx - zz) / 2, xz);
    extent.footprint[0] =
        glms_vec3_scale(point3(cosf(angle), 0, sinf(angle)), sqrtf((xx + zz) / 2 + apart));
    extent.footprint[1] = glms_vec3_scale(point3(-sinf(angle), 0, cosf(angle)),
                                          sqrtf(fmaxf((xx + zz) / 2 - apart, 0)));
    return extent;
}

surface_sample tarn_body_sample_water(const tarn_water *water, const water_body *body)
{
    vec3s middle = body_middle(body);
    surface_sample around = body->sample;
    if (!body->has_sample)
        around = (surface_sample){.point.y = water->params.origin[1], .depth = water->params.depth};
    around.gradient =
        glms_vec3_divs(around.gradient, fmaxf(glms_vec3_norm(around.gradient) / MAX_SLOPE, 1));
    around.point =
        point3(middle.x,
               around.point.y + glms_vec3_dot(around.gradient, glms_vec3_sub(middle, around.point)),
               middle.z);
    body_extent extent = tarn_body_extent(body);
    tarn_wind_add(&water->wind, extent.footprint,
                  fmaxf(around.point.y - middle.y - extent.half_height, 0), &around);
    return around;
}

/* The wet fraction of a cell is that of a slab with the same spread along the normal. */
void tarn_body_immerse(const water_body *body, const surface_sample *around, float thinnest,
                       immersion *out)
{
    const hull *shape = body->shape;
    out->cells = body_frame(body);
    if (shape->shape == HULL_SPHERE) /* so that its cells give it no side to rest on */
        out->cells.rotation = glms_mat3_identity();
    out->wet = out->waterline = (point_moments){0};
    vec3s normal = glms_vec3_sub(GLMS_YUP, around->gradient);
    vec3s up = pose_inverse_rotate(out->cells, normal);
    float level = glms_vec3_dot(normal, glms_vec3_sub(around->point, out->cells.position));
    pose to_arm = {glms_vec3_sub(out->cells.position, body->rigid.place.position),
                   out->cells.rotation};

    for (int i = 0; i < shape->cell_count; i++) {
        const hull_cell *cell = &shape->cells[i];
        vec3s spread = glms_vec3_mul(cell->size, up);
        float thickness = fmaxf(glms_vec3_norm(spread), thinnest);
        float fraction =
            clamp_float(0.5f + (level - glms_vec3_dot(up, cell->centre)) / thickness, 0, 1);
        out->wet_fractions[i] = around->depth > 0 ? fraction : 0;
        if (out->wet_fractions[i] == 0)
            continue;
        vec3s centroid = glms_vec3_muladds(glms_vec3_mul(cell->size, spread),
                                           (fraction - 1) / (2 * thickness), cell->centre);
        moments_add(&out->wet, pose_point(to_arm, centroid), fraction * cell->volume);
        if (fraction < 1)
            moments_add(&out->waterline, pose_point(to_arm, cell->centre),
                        cell->volume / thickness);
    }
}

water_load tarn_body_load_of(const water_body *body, const surface_sample *around,
                             const immersion *wetted)
{
    const hull *shape = body->shape;
    spatial_vector relative = body->rigid.velocity;
    relative.linear = glms_vec3_sub(relative.linear, around->velocity);
    relative.angular.y -= around->spin;
    float speed =
        glms_vec3_norm(relative.linear) + glms_vec3_norm(relative.angular) * shape->radius / 2;
    float beam = 2 * glms_vec3_norm(tarn_body_extent(body).footprint[1]);

    water_load load = {0};
    for (int axis = 0; axis < 3; axis++) {
        vec3s direction = wetted->cells.rotation.col[axis];
        float drag = body->spec.drag[axis] * speed / (4 * shape->half_size.raw[axis]);
        tarn_spatial_add_points(&load.added_mass, &wetted->wet, direction,
                                WATER_DENSITY * ADDED_MASS);
        tarn_spatial_add_points(&load.damping, &wetted->wet, direction,
                                WATER_DENSITY * (drag + body->spec.damping));
    }
    const point_moments *waterline = &wetted->waterline;
    tarn_spatial_add_points(&load.stiffness, waterline, GLMS_YUP, WATER_DENSITY * GRAVITY);
    tarn_spatial_add_points(&load.added_mass, waterline, GLMS_YUP,
                            WATER_DENSITY * HEAVE_MASS * beam);
    tarn_spatial_add_points(&load.damping, waterline, GLMS_YUP,
                            WATER_DENSITY * (WAVE_DAMPING * sqrtf(GRAVITY * beam) +
                                             SLAMMING * fabsf(relative.linear.y)));

    /* The slope accelerates the water, and that drags the added mass along too. */
    vec3s lift = glms_vec3_scale(glms_vec3_muladds(around->gradient, -1 - ADDED_MASS, GLMS_YUP),
                                 WATER_DENSITY * GRAVITY);
    spatial_vector buoyancy = {glms_vec3_scale(lift, wetted->wet.weight),
                               glms_vec3_cross(wetted->wet.first, lift)};
    load.force = spatial_add(buoyancy, tarn_spatial_multiply(&load.damping, relative), -1);
    return load;
}
