/* Files of lots and of bidders, as the arguments of lot.import and bidder.import. */
#pragma once

#include "files/upload.h"

UploadReader auction_csv_read_lots, auction_csv_read_bidders;
