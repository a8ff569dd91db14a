/* Quoting users' text in a message. */
#pragma once

/* A printable copy of UTF-8 text, cut short with "..." if it is long. The caller frees it. */
char *excerpt_of(const char *text);
