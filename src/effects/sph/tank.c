#include "effects/sph/tank.h"

#include "core/clock.h"
#include "effects/sph/step.h"

static void teleport(tarn_sph *sph, pose to)
{
    mat4s shift = glms_mat4_mul(tarn_pose_matrix(to), tarn_pose_inverse_matrix(sph->tank));
    sph->tank = sph->goal = to;
    sph->shown = (draw_time){0};
    tarn_context_begin(sph->context);
    tarn_sph_rebuild_grid(sph, shift, &(sph_additions){0});
    tarn_context_end(sph->context);
}

void tarn_tank_plan_step(tarn_sph *sph, double dt)
{
    if (!sph->path.is_active)
        return;
    trajectory_span span = tarn_trajectory_step(&sph->path, dt);
    if (span.skips)
        teleport(sph, span.from);
    sph->goal = span.to;
}

static mat4s move_between(pose from, pose to)
{
    return tarn_pose_matrix(tarn_pose_compose(to, tarn_pose_inverse(from)));
}

mat4s tarn_tank_move_since_shown(const tarn_sph *sph)
{
    float back = draw_time_lag_fraction(sph->shown);
    return back > 0 ? move_between(tarn_pose_mix(sph->tank, sph->earlier, back), sph->tank)
                    : glms_mat4_identity();
}

mat4s tarn_tank_draw_offset(const tarn_sph *sph)
{
    return sph->path.is_active ? move_between(sph->tank, sph->path.latest)
                               : glms_mat4_inv(tarn_tank_move_since_shown(sph));
}

static tarn_status import_pose(tarn_sph *sph, const float transform[16], pose *out)
{
    return tarn_gpu_report(sph->context,
                           tarn_pose_import("tank", transform, out, tarn_gpu_error(sph->context)));
}

tarn_status tarn_sph_move(tarn_sph *sph, const float transform[16])
{
    if (import_pose(sph, transform, &sph->goal))
        return TARN_ERROR_INVALID;
    if (!sph->is_placed)
        teleport(sph, sph->goal);
    sph->is_placed = true;
    sph->path = (trajectory){0};
    return TARN_OK;
}

tarn_status tarn_sph_teleport(tarn_sph *sph, const float transform[16])
{
    pose to;
    if (import_pose(sph, transform, &to))
        return TARN_ERROR_INVALID;
    if (sph->path.is_active)
        tarn_trajectory_jump(&sph->path, to);
    teleport(sph, to);
    sph->is_placed = true;
    return TARN_OK;
}

tarn_status tarn_sph_follow(tarn_sph *sph, const float transform[16], double elapsed)
{
    pose latest;
    if (tarn_gpu_report(sph->context, tarn_check_elapsed(elapsed, tarn_gpu_error(sph->context))) ||
        import_pose(sph, transform, &latest))
        return TARN_ERROR_INVALID;
    if (!sph->is_placed)
        teleport(sph, latest);
    sph->is_placed = true;
    if (!sph->path.is_active)
        sph->path = tarn_trajectory_start(sph->tank);
    tarn_trajectory_add(&sph->path, latest, elapsed);
    return TARN_OK;
}
