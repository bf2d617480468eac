/* The few widgets that the toy has. Its platform implements them. */
#ifndef TARN_TOY_UI_H
#define TARN_TOY_UI_H

#include <tarn/tarn.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

bool ui_has_pointer(void);
bool ui_has_keys(void);

/* Around all that follows. The end draws it. */
void ui_begin_frame(void);
void ui_end_frame(void);

typedef enum ui_place {
    UI_TOP,    /* for an error */
    UI_MIDDLE, /* for lines of two columns, with two blanks between them */
    UI_BOTTOM
} ui_place;

void ui_caption(ui_place place, const char *text, float opacity);

/* Call the end of a panel or a group only if its beginning returned true. */
bool ui_begin_panel(void);
void ui_end_panel(void);
bool ui_begin_group(const char *title, const char *help);
void ui_end_group(void);

void ui_figure(const char *label, const char *value);

/* These return whether they were used. `names` ends with NULL, and `unlisted` shows for an index of
 * -1. */
bool ui_button(const char *label, bool follows_another);
bool ui_choice(const char *label, const char *const *names, int *index, const char *unlisted);
bool ui_row(const tarn_param *row, void *params, bool is_fixed);

#ifdef __cplusplus
}
#endif

#endif
