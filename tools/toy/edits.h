/* Edits to the live parameters, and the question that the toy asks before they are lost. toy_edit,
 * toy_question and toy_answer are defined with this. */
#ifndef TARN_TOY_EDITS_H
#define TARN_TOY_EDITS_H

#include "toy/state.h"

/* Whether the scene that is shown may go. If not, it asks. */
bool toy_may_leave(struct toy *toy, toy_asking reason);

#endif
