#include "io/meshes/wavefront.h"

#include "io/utf8.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Ends the line with a zero, and returns the next. A backslash joins the next line on. */
static char *cut_line(char *line, int *number)
{
    for (char *end = line;; ++*number) {
        end += strcspn(end, "\r\n");
        size_t length = end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0';
        if (length == 0 || end == line || end[-1] != '\\') {
            *end = '\0';
            return end + length;
        }
        memset(end - 1, ' ', length + 1);
    }
}

static bool handle_line(char *line, wavefront_handler handle, void *user, problem *why)
{
    line += strncmp(line, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    line += strspn(line, BLANKS);
    for (size_t length = strlen(line); length > 0 && strchr(BLANKS, line[length - 1]);)
        line[--length] = '\0';
    char *rest = line + strcspn(line, BLANKS);
    if (*rest)
        *rest++ = '\0';
    return handle(user, line, rest + strspn(rest, BLANKS), why);
}

bool wavefront_parse(const char *name, file_bytes *file, wavefront_handler handle, void *user,
                     problem *why)
{
    if (!utf8_decode(name, file, why))
        return false;
    char *line = file->bytes;
    for (int number = 1; *line; number++) {
        char *next = cut_line(line, &number);
        if (!handle_line(line, handle, user, why)) {
            problem_place(why, "%s:%d", name, number);
            return false;
        }
        line = next;
    }
    return line == file->bytes + file->size ||
           FAIL(why, EXIT_INPUT, "%s is not a text file: it has a zero byte", name);
}

int wavefront_numbers(char **text, float *numbers, int maximum)
{
    int count = 0;
    for (char *end = NULL; count < maximum; count++) {
        float number = strtof(*text, &end);
        /* Windows's printf writes a NaN as 1.#IND, which is not a number and a comment. */
        bool is_whole_word =
            end > *text && (strchr(BLANKS, *end) || (*end == '#' && end[-1] != '.'));
        if (!is_whole_word || !isfinite(number))
            break;
        numbers[count] = number;
        *text = end + strspn(end, BLANKS);
    }
    return count;
}

const char *wavefront_number_hint(const char *word)
{
    return word[strcspn(word, "," BLANKS)] == ',' ? ", with decimal points and no commas" : "";
}
