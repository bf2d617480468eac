/* The toy without Dear ImGui: no panel, and a frame's first caption is the window's title. */
#include "platform/desktop/ui.h"
#include "platform/desktop/window.h"

#include <stdio.h>
#include <string.h>

/* NOLINTBEGIN(misc-unused-parameters) */
#pragma GCC diagnostic ignored "-Wunused-parameter"

static GLFWwindow *titled;
static char shown[256];
static bool has_caption;

void ui_open(GLFWwindow *handle, bool is_gles)
{
    titled = handle;
}

void ui_caption(ui_place place, const char *text, float opacity)
{
    char title[sizeof shown];
    snprintf(title, sizeof title, "Tarn: %.200s",
             place == UI_MIDDLE ? "`tarn play --help` lists the controls" : text);
    if (!has_caption && strcmp(title, shown) != 0)
        glfwSetWindowTitle(titled, memcpy(shown, title, sizeof shown));
    has_caption = true;
}

void ui_begin_frame(void)
{
    has_caption = false;
}

bool ui_begin_panel(void)
{
    ui_caption(UI_TOP, "this build has no panel, which needs Dear ImGui", 1);
    return false;
}

bool ui_begin_dialog(const char *title, int card_count)
{
    char question[200];
    snprintf(question, sizeof question, "%s s saves, d discards, and Escape cancels", title);
    ui_caption(
        UI_TOP,
        card_count > 0 ? "this build has no picker; [ and ] go through the scenes" : question, 1);
    return false;
}

/* clang-format off */
void ui_close(void) {}
bool ui_has_pointer(const float position[2]) { return false; }
bool ui_has_keys(void) { return false; }
void ui_end_frame(void) {}
void ui_end_panel(void) {}
bool ui_begin_group(const char *title, const char *help) { return false; }
void ui_end_group(void) {}
bool ui_begin_bar(void) { return false; }
void ui_end_bar(void) {}
void ui_end_dialog(void) {}
void ui_gap(void) {}
void ui_line(const float from[2], const float to[2]) {}
bool ui_toggle(const char *label, const char *help, bool is_on) { return false; }
bool ui_swatch(const char *label, const float *colors, int count, bool is_on) { return false; }
bool ui_card(const char *label, const char *help, uint32_t texture, bool is_on) { return false; }
void ui_figure(const char *label, const char *value) {}
bool ui_button(const char *label, bool follows_another) { return false; }
bool ui_choice(const char *label, const char *const *names, int *index, const char *unlisted) { return false; } /* NOLINT */
bool ui_row(const tarn_param *row, void *params, bool is_fixed) { return false; }
/* clang-format on */
/* NOLINTEND(misc-unused-parameters) */
