/* The parts of TOY_INTERFACE. */
#ifndef TARN_TOY_INTERFACE_PARTS_H
#define TARN_TOY_INTERFACE_PARTS_H

#include "toy/state.h"
#include "toy/ui.h"

void toy_draw_panel(struct toy *toy);
void toy_draw_bar(struct toy *toy);
void toy_draw_picker(struct toy *toy);
void toy_draw_help(struct toy *toy);

#endif
