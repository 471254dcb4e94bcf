/* Addresses on Bitcoin and Ethereum, which lists of parties hold beside principals. */
#pragma once

#include "decoders/base/base.h"

/* A Bitcoin address whose checksum fits, or 0x and 40 hex digits in any case. */
bool is_address_on_other_chain(Bytes text);
