/* A parameter's value as text, in both directions. */
#include "core/decimal.h"
#include "core/table.h"
#include "core/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_NUMBERS 16 /* a matrix */
#define TIMES_SIGN "\xc3\x97"

typedef struct number_list {
    double numbers[MAX_NUMBERS];
    int count;
    int tight_commas; /* with a digit on both sides, as a decimal comma has */
    int other_commas; /* with no blank after them, before a sign or a point */
} number_list;

/* One call of tarn_param_parse. */
typedef struct parser {
    char name[128]; /* for messages */
    const tarn_param *row;
    const char *text;
    number_list list;
    tarn_error *error;
} parser;

static int ascii_lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* What follows `word` in `text`, or NULL if `text` does not start with it in any ASCII case. */
static const char *skip_word(const char *text, const char *word)
{
    for (; *word; word++, text++) {
        if (ascii_lower(*text) != ascii_lower(*word))
            return NULL;
    }
    return text;
}

const tarn_param *tarn_param_find(const tarn_param_table *table, const char *key)
{
    for (uint32_t i = 0; table && key && i < table->row_count; i++) {
        const char *rest = skip_word(key, table->rows[i].key);
        if (rest && *rest == '\0')
            return &table->rows[i];
    }
    return NULL;
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* A decimal number, or a fraction of two. */
static const char *read_number(const char *text, double *number)
{
    const char *end = tarn_decimal_parse(text, number);
    if (end && *skip_blanks(end) == '/') {
        double divisor = 0;
        end = tarn_decimal_parse(skip_blanks(skip_blanks(end) + 1), &divisor);
        *number = divisor == 0 ? INFINITY : *number / divisor;
    }
    return end && is_finite(*number) ? end : NULL;
}

/* A value ends at a comment, unless the comment starts like a further number. */
static bool is_end(const char *text)
{
    return *text == '\0' ||
           ((*text == ';' || *text == '#') &&
            !strchr(DECIMAL_DIGITS "+-.", *skip_blanks(text + 1))) ||
           strcmp(text, ";") == 0;
}

static const char *skip_separator(const char *text, number_list *list)
{
    const char *next = skip_blanks(text);
    list->tight_commas += text[0] == ',' && text[1] >= '0' && text[1] <= '9';
    list->other_commas += text[0] == ',' && text[1] && strchr("+-.", text[1]);
    if (*next == ',' || *next == 'x' || *next == 'X')
        return skip_blanks(next + 1);
    const char *after_sign = skip_word(next, TIMES_SIGN);
    return after_sign ? skip_blanks(after_sign) : next;
}

/* Returns NULL, or the part of the text that could not be read. */
static const char *read_numbers(const char *text, number_list *list)
{
    const char *closer = *text == '(' ? ")" : *text == '[' ? "]" : "";
    const char *at = skip_blanks(text + strlen(closer));
    for (;;) {
        double number = 0;
        const char *end = read_number(at, &number);
        if (!end)
            return *at ? at : text;
        if (list->count < MAX_NUMBERS)
            list->numbers[list->count] = number;
        list->count++;

        const char *rest = skip_word(skip_blanks(end), closer);
        if (rest && is_end(skip_blanks(rest)))
            return NULL;
        at = skip_separator(end, list);
        if (at == end)
            return *at ? at : text;
    }
}

static tarn_status parse_numbers(parser *input)
{
    const char *name = input->name;
    const char *text = input->text;
    const number_list *list = &input->list;
    int wanted = (int)input->row->count;
    const char *unparsed = read_numbers(text, &input->list);
    if (unparsed == text)
        return tarn_fail(
            input->error, TARN_ERROR_INVALID, "%s is '%.60s', which is not %s", name, text,
            input->row->type == TARN_PARAM_COLOR ? "a colour such as #e8442e, or three numbers"
            : wanted > 1                         ? "a list of finite numbers"
                                                 : "a finite number");
    if (unparsed)
        return tarn_fail(input->error, TARN_ERROR_INVALID,
                         "%s is '%.60s', in which '%.40s' is not a finite number", name, text,
                         unparsed);
    if (list->tight_commas &&
        (list->count != wanted || list->tight_commas + list->other_commas != wanted - 1))
        return tarn_fail(
            input->error, TARN_ERROR_INVALID,
            "%s is '%.60s', which may have a decimal comma: it needs %d number%s, written like 0.5",
            name, text, wanted, wanted > 1 ? "s" : "");
    if (list->count != wanted)
        return tarn_fail(input->error, TARN_ERROR_INVALID,
                         "%s needs %d number%s, and '%.60s' has %d", name, wanted,
                         wanted > 1 ? "s" : "", text, list->count);
    return TARN_OK;
}

static tarn_status parse_hex_color(parser *input)
{
    const char *text = input->text;
    size_t digits = strspn(text + 1, DECIMAL_DIGITS "abcdefABCDEF");
    if ((digits != 3 && digits != 6) || !is_end(skip_blanks(text + 1 + digits)))
        return tarn_fail(input->error, TARN_ERROR_INVALID,
                         "%s is '%.60s'; a colour has 3 or 6 hex digits, as in #e8442e",
                         input->name, text);
    size_t width = digits / 3;
    for (size_t i = 0; i < 3; i++) {
        char pair[] = {text[1 + width * i], text[width * (i + 1)], '\0'};
        input->list.numbers[i] = (double)strtol(pair, NULL, 16) / 255;
    }
    return TARN_OK;
}

static tarn_status parse_name(parser *input, const char *const *names)
{
    for (int i = 0; names[i]; i++) {
        const char *rest = skip_word(input->text, names[i]);
        if (rest && is_end(skip_blanks(rest))) {
            input->list.numbers[0] = input->row->type == TARN_PARAM_BOOL ? i % 2 : i;
            return TARN_OK;
        }
    }
    char allowed[256];
    tarn_list_names(names, allowed, sizeof allowed);
    return tarn_fail(input->error, TARN_ERROR_INVALID, "%s is '%.60s'; allowed is %s", input->name,
                     input->text, allowed);
}

/* The words for a row's values, or NULL if it is written as numbers. */
static const char *const *value_names(const tarn_param *row)
{
    static const char *const TRUTHS[] = {"no", "yes", "off", "on", "false", "true", "0", "1", NULL};
    if (row->count != 1)
        return NULL;
    return row->type == TARN_PARAM_BOOL     ? TRUTHS
           : row->type == TARN_PARAM_CHOICE ? row->choices
                                            : NULL;
}

static tarn_status parse_value(parser *input)
{
    const tarn_param *row = input->row;
    if (*input->text == '\0')
        return tarn_fail(input->error, TARN_ERROR_INVALID, "%s has no value", input->name);
    if (row->count > MAX_NUMBERS)
        return tarn_fail(input->error, TARN_ERROR_INVALID,
                         "%s holds %u numbers; at most %d can be read from text", input->name,
                         (unsigned)row->count, MAX_NUMBERS);
    if (value_names(row))
        return parse_name(input, value_names(row));
    if (row->type == TARN_PARAM_COLOR && *input->text == '#')
        return parse_hex_color(input);
    return parse_numbers(input);
}

tarn_status tarn_param_parse(const tarn_param_table *table, const tarn_param *row, const char *text,
                             void *params, tarn_error *error)
{
    if (!row || !params)
        return tarn_fail(error, TARN_ERROR_INVALID, "the %s is NULL",
                         row ? "struct to fill" : "parameter's row");
    parser input = {.row = row, .text = skip_blanks(text ? text : ""), .error = error};
    snprintf(input.name, sizeof input.name, "%s%s%s", table ? table->name : "", table ? "." : "",
             row->key);
    if (parse_value(&input))
        return TARN_ERROR_INVALID;

    bool is_whole = !param_holds_floats(row) && row->type != TARN_PARAM_DOUBLE;
    for (uint32_t i = 0; i < row->count; i++) {
        double number = input.list.numbers[i];
        if (!tarn_param_in_range(row, number))
            return tarn_fail(error, TARN_ERROR_INVALID, "%s is %.60s; allowed is %s", input.name,
                             input.text, tarn_param_range_text(row).chars);
        if (is_whole && number != floor(number))
            return tarn_fail(error, TARN_ERROR_INVALID, "%s is %.60s; it must be whole", input.name,
                             input.text);
    }
    for (uint32_t i = 0; i < row->count; i++)
        tarn_param_set(row, params, i, input.list.numbers[i]);
    return TARN_OK;
}

/* The fewest digits that read back as the same float or double. */
static decimal_text format_number(double value, bool is_double)
{
    decimal_text text;
    for (int digits = 6; digits <= DBL_DECIMAL_DIG; digits++) {
        text = tarn_decimal_format(value, value == floor(value) ? max_int(digits, 10) : digits);
        double read = 0;
        if (!tarn_decimal_parse(text.chars, &read) ||
            (is_double ? read == value : (float)read == (float)value))
            break;
    }
    /* A time step reads better as 1/60 than as 0.016666666666666666. */
    double divisor = value > 0 ? round(1 / value) : 0;
    if (is_double && strlen(text.chars) > 12 && divisor > 1 && 1 / divisor == value)
        snprintf(text.chars, sizeof text.chars, "1/%.30s",
                 tarn_decimal_format(divisor, DBL_DECIMAL_DIG).chars);
    return text;
}

/* The colour as 0xrrggbb, or -1 if eight bits a channel would change it. */
static long hex_color(const tarn_param *row, const void *params)
{
    long color = 0;
    for (uint32_t i = 0; i < 3; i++) {
        double value = tarn_param_get(row, params, i);
        double level = round(255 * value);
        if (!(level >= 0 && level <= 255) || (float)(level / 255) != (float)value)
            return -1;
        color = color << 8 | (long)level;
    }
    return color;
}

static const char *value_name(const tarn_param *row, const void *params)
{
    const char *const *names = value_names(row);
    double value = tarn_param_get(row, params, 0);
    if (names && row->type == TARN_PARAM_BOOL)
        return names[value != 0];
    for (int i = 0; names && names[i]; i++) {
        if (i == value)
            return names[i];
    }
    return NULL;
}

size_t tarn_param_format(const tarn_param *row, const void *params, char *text, size_t capacity)
{
    const char *name = row && params ? value_name(row, params) : "";
    if (name)
        return (size_t)snprintf(text, capacity, "%s", name);
    long color = row->type == TARN_PARAM_COLOR ? hex_color(row, params) : -1;
    if (color >= 0)
        return (size_t)snprintf(text, capacity, "#%06lx", (unsigned long)color);

    size_t length = 0;
    for (uint32_t i = 0; i < row->count; i++) {
        decimal_text number =
            format_number(tarn_param_get(row, params, i), !param_holds_floats(row));
        bool fits = length < capacity;
        length += (size_t)snprintf(fits ? text + length : NULL, fits ? capacity - length : 0,
                                   "%s%s", i ? " " : "", number.chars);
    }
    return length;
}
