// The packet engine's steps, and the bits of an operation. Include this inside a module.
/* verilator lint_off UNUSED */

// A packet's plan is a set of these steps, and the sequencer runs them in this order.
localparam STEP_START        = 0;   // load the IV; in GCM, make H if it is not the one in place
localparam STEP_TWEAK        = 1;   // XTS: encrypt the IV under the tweak key,
localparam STEP_DATA_KEY     = 2;   // and change to the data key
localparam STEP_NONCE        = 3;   // GCM with a nonce of other than 12 bytes: hash its whole blocks,
localparam STEP_NONCE_TAIL   = 4;   // its last bytes
localparam STEP_NONCE_LENGTH = 5;   // and its length,
localparam STEP_NONCE_FINISH = 6;   // multiply once more,
localparam STEP_J0           = 7;   // and take the hash as the first counter block
localparam STEP_SAVED_HASH   = 8;   // GCM: the hash of a message that resumes
localparam STEP_AAD          = 9;
localparam STEP_AAD_TAIL     = 10;
localparam STEP_TEXT         = 11;
localparam STEP_TEXT_TAIL    = 12;
localparam STEP_LENGTHS      = 13;  // GCM
localparam STEP_TAG          = 14;
localparam STEP_END          = 15;  // nothing but the status
localparam STEP_STEAL_TWEAK  = 16;  // XTS with a short last block. Decryption takes the last tweak first.
localparam STEP_STEAL_FIRST  = 17;  // The last whole block goes through the core, and is held.
localparam STEP_STEAL_SECOND = 18;  // The short block, filled up from the held one, goes through,
localparam STEP_STEAL_REST   = 19;  // and the front of the held one ends the packet.
localparam STEPS             = 20;

// A step becomes one operation for each block. These bits tell the finisher what to do with its result.
localparam OP_START        = 0;   // a packet's first operation
localparam OP_CARRY_ON     = 1;   // with OP_START: the message is not new
localparam OP_ANSWERED     = 2;   // the core has an answer for it, to add to the mask
localparam OP_SUBKEY       = 3;   // the result is H
localparam OP_CLEAR_HASH   = 4;
localparam OP_HASH         = 5;   // hash the result,
localparam OP_HASH_MASK    = 6;   // or the mask in its place,
localparam OP_HASH_FINISH  = 7;   // and do not multiply after it
localparam OP_HOLD         = 8;   // keep the result, for ciphertext stealing
localparam OP_OUTPUT       = 9;   // the result goes out
localparam OP_LAST         = 10;  // with tlast
localparam OP_PADDED       = 11;  // with all of tkeep
localparam OP_TAG          = 12;  // the hash is now the tag,
localparam OP_VERIFY       = 13;  // or, as the packet's own tag was added in, zero
localparam OP_FINAL        = 14;  // the packet's status follows
localparam OP_ENDLESS      = 15;  // a fault spoils this block alone
localparam OP_FAULT        = 16;  // the result becomes zeros,
localparam OP_CODE         = 17;  // for this reason: 4 bits
localparam OP_ID           = 21;  // 8 bits
localparam FINISH_BITS     = 29;

// These say what it waits for, and what happens as it is issued.
localparam OP_INPUT        = 29;  // it takes a block from the stream,
localparam OP_CHECKED      = 30;  // whose tkeep and tlast must agree with the descriptor
localparam OP_LAST_INPUT   = 31;  // that is the packet's last block
localparam OP_BYTES        = 32;  // how many of the block's bytes count: 5 bits
localparam OP_NEEDS_KEY    = 37;  // it waits until the core has the key,
localparam OP_NEEDS_CHAIN  = 38;  // until no answer is due in the chaining value,
localparam OP_NEEDS_QUIET  = 39;  // or until all earlier operations are finished
localparam OP_SLOT         = 40;  // 4 bits
localparam OP_DECRYPT      = 44;  // the direction of the core
localparam OP_CORE_TEXT    = 45;  // the core's input is the sum of the text
localparam OP_CORE_CHAIN   = 46;  // and the chaining value,
localparam OP_CORE_COUNTER = 47;  // which GCM moves on by the blocks of text so far
localparam OP_FEEDBACK     = 48;  // the answer becomes the chaining value,
localparam OP_CBC          = 49;  // and the one before is added at the core's own input
localparam OP_MASK_TEXT    = 50;  // the mask is the text,
localparam OP_MASK_CHAIN   = 51;  // the chaining value,
localparam OP_MASK_LENGTHS = 52;  // or GCM's lengths
localparam OP_FILL         = 53;  // the held block supplies the text's missing bytes,
localparam OP_HELD         = 54;  // or all of them
localparam OP_COUNT_AAD    = 55;  // GCM's lengths grow by a whole block,
localparam OP_COUNT_TEXT   = 56;
localparam OP_AAD_TAIL     = 57;  // or by OP_BYTES
localparam OP_TEXT_TAIL    = 58;
localparam OP_CHAIN_WRITE  = 59;  // the chaining value moves on;
localparam OP_CHAIN_LOAD   = 60;  // or it starts anew, as do the lengths, which need not wait for the issue
localparam OP_RESUME       = 61;  // the lengths start from the descriptor's, and not from zero
localparam OP_CHAIN_SOURCE = 62;  // 3 bits: one of CHAIN_x
localparam OP_ANY_LENGTH   = 65;  // in an endless message, a packet may end inside this block
localparam OP_BITS         = 66;

localparam [2:0] CHAIN_IV      = 3'd0;
localparam [2:0] CHAIN_ANSWER  = 3'd1;
localparam [2:0] CHAIN_TEXT    = 3'd2;
localparam [2:0] CHAIN_COUNT   = 3'd3;
localparam [2:0] CHAIN_HASH    = 3'd4;
localparam [2:0] CHAIN_DOUBLE  = 3'd6;
localparam [2:0] CHAIN_HALVE   = 3'd7;
/* verilator lint_on UNUSED */
