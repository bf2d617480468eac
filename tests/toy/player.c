#include "toy/player.h"

#include "toy/ui.h"

#include <ftw.h>
#include <unistd.h>

player_state player;

static struct {
    const char *group, *label, *text;
    bool is_in_group, was_used;
} action;

static gpu_pool pool;
static gpu_field window;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folder(void *path)
{
    require(chdir("/") == 0);
    nftw(path, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    free(path);
}

void enter_new_folder(void)
{
    char *path = strdup("/tmp/tarn-toy-XXXXXX");
    require(path && mkdtemp(path) && chdir(path) == 0);
    until_test_ends(path, remove_folder);
}

void write_text(const char *path, const char *text)
{
    FILE *stream = fopen(path, "w");
    require(stream && fputs(text, stream) >= 0 && fclose(stream) == 0);
}

const char *read_text(const char *path)
{
    file_bytes file = {0};
    problem why;
    if (!file_read(path, MAX_SCENE_FILE, &file, &why))
        check_failed(__FILE__, __LINE__, "%s", why.text);
    return until_test_ends(file.bytes, free);
}

static void set_title(void *user, const char *scene)
{
    (void)user;
    snprintf(player.title, sizeof player.title, "%s", scene);
}

static bool prepare_world(void *user, struct world *world, problem *why)
{
    (void)user, (void)world, (void)why;
    return true;
}

static void *open_video(const char *path, const int size[2], double fps, problem *why)
{
    (void)size, (void)fps, (void)why;
    require(player.video_count < COUNT_OF(player.videos));
    played_video *video = &player.videos[player.video_count++];
    snprintf(video->path, sizeof video->path, "%s", path);
    return video;
}

static bool add_frame(void *movie, image frame, problem *why)
{
    played_video *video = movie;
    bool has_room = video->count < COUNT_OF(video->frames);
    if (has_room)
        video->frames[video->count++] = frame;
    until_test_ends(frame.pixels, free);
    return has_room || FAIL(why, EXIT_MACHINE, "the disk is full");
}

static bool finish_video(void *movie, problem *why)
{
    (void)why;
    write_text(((played_video *)movie)->path, "");
    return true;
}

static void close_video(void *movie)
{
    (void)movie;
}

static const video_writer VIDEO = {open_video, add_frame, finish_video, close_video};

static void stop_toy(void *unused)
{
    (void)unused;
    toy_destroy(player.toy);
    tarn_gpu_pool_release(&pool);
    player = (player_state){0};
}

toy_options usual_options(void)
{
    return (toy_options){.time = -1,
                         .scale = 1,
                         .max_fps = -1,
                         .full_quality = true,
                         .quiet = true,
                         .record_size = {PLAYER_WIDTH, PLAYER_HEIGHT}};
}

void start_toy(const char *name, const char *const *overrides, toy_options options,
               int refresh_rate)
{
    stop_toy(NULL);
    until_test_ends(&player, stop_toy);
    pool = tarn_gpu_pool(fixture.context);
    tarn_context_begin(fixture.context);
    window = tarn_gpu_field(&pool, "window", PLAYER_WIDTH, PLAYER_HEIGHT, GPU_RGBA16F);
    tarn_context_end(fixture.context);

    const toy_host host = {.context = fixture.context,
                           .framebuffer = window.framebuffer,
                           .refresh_rate = refresh_rate,
                           .controls = &TOY_INTERFACE,
                           .video = &VIDEO,
                           .set_title = set_title,
                           .prepare_world = prepare_world};
    problem why;
    struct toy_scene *first = toy_scene_load(name, overrides, &why);
    if (!first || !(player.toy = toy_start(&options, &host, first, &why)))
        check_failed(__FILE__, __LINE__, "%s", why.text);
    send((toy_event){.type = TOY_RESIZE, .size = {PLAYER_WIDTH, PLAYER_HEIGHT}});
    run_frames(1);
}

void run_frames(int count)
{
    for (int i = 0; i < count; i++) {
        problem why;
        player.now += 1.0 / 60;
        if (!toy_frame(player.toy, player.now, &player.frame, &why))
            check_failed(__FILE__, __LINE__, "%s", why.text);
    }
}

void run_until_open(void)
{
    for (run_frames(1); toy_loading(player.toy, &(float){0}) && !toy_question(player.toy);)
        run_frames(1);
}

void send(toy_event event)
{
    toy_handle_event(player.toy, &event);
}

void type(const char *keys)
{
    for (; *keys; keys++)
        send((toy_event){.type = TOY_KEY, .key = (unsigned char)*keys});
    run_frames(1);
}

void drag(toy_button button, float from_x, float from_y, float to_x, float to_y)
{
    static const toy_event_type TYPES[] = {TOY_PRESS, TOY_MOVE, TOY_MOVE, TOY_RELEASE};
    for (int i = 0; i < COUNT_OF(TYPES); i++) {
        float share = fminf((float)i / 2, 1);
        send((toy_event){
            .type = TYPES[i],
            .button = button,
            .position = {mix_float(from_x, to_x, share), mix_float(from_y, to_y, share)}});
        run_frames(1);
    }
}

static void use_after(const char *keys, const char *label, const char *text)
{
    action.label = label;
    action.text = text;
    action.was_used = false;
    type(keys);
    action.group = action.label = NULL;
    if (!action.was_used)
        check_failed(__FILE__, __LINE__, "there is no '%s' that can be used", label);
}

void use_panel(const char *group, const char *label, const char *text)
{
    action.group = group;
    use_after("p", label, text);
    type("p");
}

void use_widget(const char *label, const char *text)
{
    send((toy_event){.type = TOY_MOVE});
    use_after("", label, text);
}

const double *shown_at(float x, float y)
{
    tarn_context_begin(fixture.context);
    float *texels = until_test_ends(tarn_gpu_download(fixture.context, &window), free);
    tarn_context_end(fixture.context);
    return at(grid_from_floats(texels, PLAYER_WIDTH, PLAYER_HEIGHT, 4), (int)(x * PLAYER_WIDTH),
              (int)(y * PLAYER_HEIGHT));
}

void play(const char *text, toy_options options)
{
    enter_new_folder();
    write_text("scene.ini", text);
    start_toy("scene.ini", NULL, options, 60);
}

toy_options recording(void)
{
    toy_options options = usual_options();
    options.record = "played.ini";
    options.is_locked = true;
    return options;
}

const char *save_recording(void)
{
    problem why;
    require(toy_finish(player.toy, &why) && toy_save_recording(player.toy, &why));
    return read_text("played.ini");
}

void drop(const char *path)
{
    send((toy_event){.type = TOY_DROP, .path = path});
    run_until_open();
}

grid field_of(struct world *world, const char *name)
{
    named_field field;
    npy_array array = {0};
    problem why;
    require(field_find(&world->live, name, &field, &why) && field_read(world, field, &array, &why));
    return grid_from_floats(until_test_ends(array.values, free), (int)npy_count(&array), 1, 1);
}

double sum_of(const char *field)
{
    return grid_sum(field_of(toy_world(player.toy), field));
}

/* ---- toy/ui.h ------------------------------------------------------------------------------ */

static bool is_used(const char *label)
{
    bool matches = action.label && action.is_in_group == (action.group != NULL) &&
                   strcmp(label, action.label) == 0;
    action.was_used |= matches;
    return matches;
}

void ui_begin_frame(void)
{
    memset(player.captions, 0, sizeof player.captions);
    player.shows_bar = false;
    player.lines = player.pictures = 0;
}

void ui_caption(ui_place place, const char *text, float opacity)
{
    (void)opacity;
    snprintf(player.captions[place], sizeof player.captions[place], "%s", text);
}

bool ui_begin_group(const char *title, const char *help)
{
    (void)help;
    return action.is_in_group = action.group && strcmp(title, action.group) == 0;
}

void ui_end_group(void)
{
    action.is_in_group = false;
}

bool ui_button(const char *label, bool follows_another)
{
    (void)follows_another;
    return !action.text && is_used(label);
}

bool ui_begin_dialog(const char *title, int card_count)
{
    (void)card_count;
    ui_caption(UI_MIDDLE, title, 1);
    return true;
}

bool ui_toggle(const char *label, const char *help, bool is_on)
{
    (void)help;
    return ui_button(label, is_on);
}

bool ui_swatch(const char *label, const float *colors, int count, bool is_on)
{
    (void)colors, (void)count;
    return ui_button(label, is_on);
}

bool ui_card(const char *label, const char *help, uint32_t texture, bool is_on)
{
    player.pictures += texture != 0;
    return ui_toggle(label, help, is_on);
}

bool ui_choice(const char *label, const char *const *names, int *index, const char *unlisted)
{
    (void)unlisted;
    for (int i = 0; action.text && names[i]; i++) {
        if (strcmp(names[i], action.text) == 0 && is_used(label)) {
            *index = i;
            return true;
        }
    }
    return false;
}

/* As a widget does, it lets a value past the row's range through. */
bool ui_row(const tarn_param *row, void *params, bool is_fixed)
{
    tarn_param unlimited = *row;
    unlimited.range[0] = row->type == TARN_PARAM_FLOAT ? -1e30 : row->range[0];
    return action.text && !is_fixed && is_used(row->key) &&
           !tarn_param_parse(NULL, &unlimited, action.text, params, NULL);
}

/* clang-format off */
bool ui_has_pointer(const float position[2]) { (void)position; return false; }
bool ui_begin_bar(void) { return player.shows_bar = true; }
void ui_end_bar(void) {}
void ui_end_dialog(void) {}
void ui_gap(void) {}
void ui_line(const float from[2], const float to[2]) { (void)from, (void)to, player.lines++; }
bool ui_has_keys(void) { return false; }
void ui_end_frame(void) {}
bool ui_begin_panel(void) { return true; }
void ui_end_panel(void) {}
void ui_figure(const char *label, const char *value) { (void)label, (void)value; }
/* clang-format on */
