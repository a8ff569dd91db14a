#pragma once

#include "files/upload.h"

UploadReader schedule_csv_read;
