#include "shared/base/options.h"

#include "shared/base/text.h"

#include <assert.h>
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OPTIONS_MAX = 40, OPERAND = 1, VERSION = 256, FIRST_OPTION };

static void print_help(const Usage *usage)
{
    printf("usage: %s %s%s[OPTION]...\n\n%s\n\n", usage->name, usage->operands,
           *usage->operands ? " " : "", usage->summary);
    for (const Option *option = usage->options; option && option->name; option++) {
        char form[64];
        snprintf(form, sizeof form, "--%s %s", option->name, option->value ? option->value : "");
        printf("  %-23s %s\n", form, option->help);
    }
    printf("  %-23s %s\n  %-23s %s\n", "--help", "show this text", "--version", "show the version");
}

void options_refuse(const Usage *usage, const char *format, ...)
{
    Error cause = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    error_within(&cause, "%s", usage->name);
    fprintf(stderr, "%s\nTry \"%s --help\".\n", cause.text, usage->name);
    exit(EXIT_USAGE);
}

static bool assign_number(const Option *option, const char *text, Error *error)
{
    double number = 0;
    if (!text_to_number(text, &number) || number < option->min || number > option->max ||
        (option->whole && number != floor(number)))
        return error_set(error, "\"%s\" is not a %snumber from %.10g to %.10g", text,
                         option->whole ? "whole " : "", option->min, option->max);
    if (option->whole)
        *option->whole = (uint32_t)number;
    else
        *option->real = number;
    return true;
}

bool option_assign(const Option *option, const char *text, Error *error)
{
    if (option->flag)
        *option->flag = true;
    else if (option->text)
        *option->text = text;
    else if (!option->list)
        return assign_number(option, text, error);
    else if (option->list->count == STRING_LIST_MAX)
        return error_set(error, "it can be given at most %d times", STRING_LIST_MAX);
    else
        option->list->items[option->list->count++] = text;
    return true;
}

static void describe(const Usage *usage, struct option *table)
{
    int count = 0;
    for (const Option *option = usage->options; option && option->name; option++, count++) {
        assert(count < OPTIONS_MAX);
        const int argument = option->flag ? no_argument : required_argument;
        table[count] = (struct option){option->name, argument, NULL, FIRST_OPTION + count};
    }
    table[count++] = (struct option){"help", no_argument, NULL, 'h'};
    table[count++] = (struct option){"version", no_argument, NULL, VERSION};
    table[count] = (struct option){0};
}

static void add_operand(const Usage *usage, StringList *operands, const char *word)
{
    if (operands->count >= usage->max_operands || operands->count == STRING_LIST_MAX)
        options_refuse(usage, "unexpected argument \"%s\"", word);
    operands->items[operands->count++] = word;
}

static void take_option(const Usage *usage, int code, const char *word)
{
    if (code == 'h') {
        print_help(usage);
        exit(EXIT_SUCCESS);
    }
    if (code == VERSION) {
        printf("%.*s %s\n", (int)strcspn(usage->name, " "), usage->name, HAWSER_VERSION);
        exit(EXIT_SUCCESS);
    }
    if (code < FIRST_OPTION)
        options_refuse(usage, code == ':' ? "%s needs a value" : "unknown option \"%s\"", word);
    const Option *option = &usage->options[code - FIRST_OPTION];
    Error error;
    if (!option_assign(option, optarg, &error))
        options_refuse(usage, "--%s: %s", option->name, error.text);
}

StringList options_parse(const Usage *usage, int argc, char **argv)
{
    struct option table[OPTIONS_MAX + 3];
    describe(usage, table);
    StringList operands = {0};
    optind = 0;
    for (;;) {
        const char *word = argv[optind > 0 ? optind : 1];
        const int code = getopt_long(argc, argv, "-:h", table, NULL);
        if (code == -1)
            break;
        if (code == OPERAND)
            add_operand(usage, &operands, optarg);
        else
            take_option(usage, code, word);
    }
    while (optind < argc)
        add_operand(usage, &operands, argv[optind++]);
    if (operands.count < usage->min_operands)
        options_refuse(usage, "expected %s", usage->operands);
    return operands;
}
