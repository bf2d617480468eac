/* The liquid that a bottle holds now: its volume, and what has been mixed into it. */
#ifndef TARN_EFFECTS_BOTTLE_CONTENTS_H
#define TARN_EFFECTS_BOTTLE_CONTENTS_H

#include "effects/bottle/state.h"

/* Takes new parameters. What has been poured stays, where they are as they were. */
void tarn_contents_set_params(tarn_bottle *bottle, const tarn_bottle_params *params);

/* Back to the liquid of the parameters. */
void tarn_contents_reset(tarn_bottle *bottle);

/* Mixes a blob in. Call tarn_contents_settle after the last. */
void tarn_contents_add(tarn_bottle *bottle, const blob *added);
void tarn_contents_settle(tarn_bottle *bottle);

/* Lets the liquid run along the neck and over the lip, and stirs it where liquid has fallen in. */
void tarn_contents_flow(tarn_bottle *bottle, float dt);
void tarn_contents_plunge(tarn_bottle *bottle, float dt);

void tarn_contents_archive(archive *stream, tarn_bottle *bottle);

#endif
