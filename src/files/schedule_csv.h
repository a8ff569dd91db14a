/* A file of shows, as the arguments of schedule_import. */
#pragma once

#include "files/upload.h"

UploadReader schedule_csv_read;
