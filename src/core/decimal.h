/* Decimal numbers as text, with a point whatever locale the host has set. */
#ifndef TARN_CORE_DECIMAL_H
#define TARN_CORE_DECIMAL_H

#define DECIMAL_DIGITS "0123456789"

typedef struct decimal_text {
    char chars[40];
} decimal_text;

/* As "%.*g" in the C locale. */
decimal_text tarn_decimal_format(double number, int digits);

/* As strtod in the C locale, without hexadecimal, "inf", "nan" or leading blanks. Returns the end
 * of the number, or NULL if `text` does not start with one. */
const char *tarn_decimal_parse(const char *text, double *number);

#endif
