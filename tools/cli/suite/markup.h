/* Text in XML and HTML. */
#ifndef TARN_CLI_SUITE_MARKUP_H
#define TARN_CLI_SUITE_MARKUP_H

#include <stdio.h>

/* Writes `markup` with the next string in place of each $, escaped for an element or a quoted
 * attribute. What XML cannot hold becomes '?'. */
void markup_write(FILE *stream, const char *markup, ...);

#endif
