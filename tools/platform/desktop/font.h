// The interface's font. It starts with Latin-1, and gains other characters as texts need them.
#ifndef TARN_DESKTOP_FONT_H
#define TARN_DESKTOP_FONT_H

// Returns false if the system has no font, so that ImGui's own small one is used.
bool font_open(float pixels);

// Call it with any text that may hold a user's words. They are drawn right from the next frame.
void font_request(const char *text);

// Between frames.
void font_update();

#endif
