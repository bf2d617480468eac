/* The few widgets that TOY_INTERFACE is made of. A platform that uses it implements them. */
#ifndef TARN_TOY_UI_H
#define TARN_TOY_UI_H

#include <tarn/tarn.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Points run from 0 0 at the window's bottom left to 1 1. */
bool ui_has_pointer(const float position[2]);
bool ui_has_keys(void);

/* Around all that follows. The end draws it. */
void ui_begin_frame(void);
void ui_end_frame(void);

typedef enum ui_place {
    UI_TOP,    /* for an error */
    UI_MIDDLE, /* for lines of two columns, with two blanks between them */
    UI_BOTTOM,
    UI_CORNER /* for a word or two */
} ui_place;

void ui_caption(ui_place place, const char *text, float opacity);

/* Over the picture, and under the widgets. */
void ui_line(const float from[2], const float to[2]);

/* Call the end of each of these only if its beginning returned true. The bar and a dialog lay their
 * widgets side by side, in as many rows as they need. */
bool ui_begin_panel(void);
void ui_end_panel(void);
bool ui_begin_group(const char *title, const char *help);
void ui_end_group(void);
bool ui_begin_bar(void);
void ui_end_bar(void);
bool ui_begin_dialog(const char *title, int card_count);
void ui_end_dialog(void);

void ui_figure(const char *label, const char *value);

/* Between two sets of the bar's widgets. */
void ui_gap(void);

/* These return whether they were used. `names` ends with NULL, and `unlisted` shows for an index of
 * -1. */
bool ui_button(const char *label, bool follows_another);
bool ui_toggle(const char *label, const char *help, bool is_on);
bool ui_choice(const char *label, const char *const *names, int *index, const char *unlisted);
bool ui_row(const tarn_param *row, void *params, bool is_fixed);

/* A button of stripes, in `count` sRGB colours of three floats. */
bool ui_swatch(const char *label, const float *colors, int count, bool is_on);

/* A picture with a label. `texture` holds sRGB values, with the top row first; or is 0. */
bool ui_card(const char *label, const char *help, uint32_t texture, bool is_on);

#ifdef __cplusplus
}
#endif

#endif
