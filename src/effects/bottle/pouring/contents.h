/* The liquid that a bottle holds now: its volume, and what has been mixed into it. */
#ifndef TARN_EFFECTS_BOTTLE_POURING_CONTENTS_H
#define TARN_EFFECTS_BOTTLE_POURING_CONTENTS_H

#include "effects/bottle/state.h"

/* Takes new parameters. The poured fill and colours are kept, unless their parameters change. */
void tarn_contents_set_params(tarn_bottle *bottle, const tarn_bottle_params *params);

/* Restores the fill and the colours that the parameters give. */
void tarn_contents_reset(tarn_bottle *bottle);

/* Mixes a parcel in. Call tarn_contents_refit after the last. */
void tarn_contents_add(tarn_bottle *bottle, const liquid_parcel *added);
void tarn_contents_refit(tarn_bottle *bottle);

/* Lets the liquid run along the neck and over the lip, and stirs it where liquid has fallen in. */
void tarn_contents_flow(tarn_bottle *bottle, float dt);
void tarn_contents_plunge(tarn_bottle *bottle, float dt);

void tarn_contents_archive(archive *stream, tarn_bottle *bottle);

#endif
