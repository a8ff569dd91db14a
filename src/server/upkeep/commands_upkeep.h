/* The commands that keep a server in good order. */
#pragma once

#include "base/command.h"

extern const Command doctor_command, rotate_token_command, renew_certificate_command;
