// What the windows of ui.cpp tell the widgets in them.
#ifndef TARN_PLATFORM_DESKTOP_WIDGETS_H
#define TARN_PLATFORM_DESKTOP_WIDGETS_H

const float CARD_ASPECT = 9.0f / 16;

// Widgets side by side, in a window that sizes itself to them.
struct flow_layout {
    float width, used; // of a row; the width is 0 outside such a window
    float gap, card_width;
};

extern flow_layout flow;

#endif
