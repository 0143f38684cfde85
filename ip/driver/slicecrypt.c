#include "slicecrypt.h"

// Define both to reach the bus in another way, such as by Xil_In32 and Xil_Out32.
#ifndef SLICECRYPT_READ
#define SLICECRYPT_READ(address) (*(volatile uint32_t *)(address))
#define SLICECRYPT_WRITE(address, value) (*(volatile uint32_t *)(address) = (value))
#endif

#define POLLS 100000ul  // each takes several cycles; the slowest core wipes in a few thousand
#define BLOCKS_AHEAD 4u // that DATA_IN takes before DATA_OUT is read

#ifndef SLICECRYPT_MOST_PERIPHERALS
#define SLICECRYPT_MOST_PERIPHERALS 8u  // that can be started at one time
#endif

#define SHORT_NONCE 12u
#define MOST_HEADER 0xffffu                                // bytes of nonce, or of AAD, in one packet
#define MOST_TEXT ((size_t)SLICECRYPT_PACKET_TEXT_BYTES)  // and of text
#define MOST_SECTOR 0x1000000ul                            // SP 800-38E

// Where memory has the bus's byte order, aligned bytes move a word at a time.
#if defined(__GNUC__) && defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
typedef uint32_t __attribute__((may_alias)) word;
#define IN_WORDS(bytes) (((uintptr_t)(bytes) & 3) == 0)
#else
typedef uint32_t word;
#define IN_WORDS(bytes) 0
#endif

// The bus

static uint32_t get(const slicecrypt *aes, uint32_t offset) { return SLICECRYPT_READ(aes->base + offset); }

static void put(const slicecrypt *aes, uint32_t offset, uint32_t value) {
    SLICECRYPT_WRITE(aes->base + offset, value);
}

// The first byte is in bits 7:0, whatever the CPU's byte order.
static uint32_t word_at(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

// `step` is 0 for a data register.
static void put_bytes(uintptr_t address, uint32_t step, const uint8_t *bytes, size_t count) {
    const uint8_t *const end = bytes + count;
    if (IN_WORDS(bytes))
        for (; bytes != end; bytes += 4, address += step) SLICECRYPT_WRITE(address, *(const word *)(const void *)bytes);
    for (; bytes != end; bytes += 4, address += step) SLICECRYPT_WRITE(address, word_at(bytes));
}

static void get_bytes(uintptr_t address, uint32_t step, uint8_t *bytes, size_t count) {
    const uint8_t *const end = bytes + count;
    if (IN_WORDS(bytes))
        for (; bytes != end; bytes += 4, address += step) *(word *)(void *)bytes = SLICECRYPT_READ(address);
    for (; bytes != end; bytes += 4, address += step) {
        const uint32_t value = SLICECRYPT_READ(address);
        bytes[0] = (uint8_t)value;
        bytes[1] = (uint8_t)(value >> 8);
        bytes[2] = (uint8_t)(value >> 16);
        bytes[3] = (uint8_t)(value >> 24);
    }
}

// Volatile, so that the compiler neither drops it nor makes it a call of memset.
static void erase(volatile uint8_t *bytes, size_t count) {
    while (count--) *bytes++ = 0;
}

// Whole aligned blocks. These are unrolled, as a small CPU's time goes on its instructions.
#define PUT_BLOCK(address, step, words)                       \
    do {                                                      \
        SLICECRYPT_WRITE((address), (words)[0]);              \
        SLICECRYPT_WRITE((address) + (step), (words)[1]);     \
        SLICECRYPT_WRITE((address) + 2 * (step), (words)[2]); \
        SLICECRYPT_WRITE((address) + 3 * (step), (words)[3]); \
    } while (0)
#define GET_BLOCK(address, words)              \
    do {                                       \
        (words)[0] = SLICECRYPT_READ(address); \
        (words)[1] = SLICECRYPT_READ(address); \
        (words)[2] = SLICECRYPT_READ(address); \
        (words)[3] = SLICECRYPT_READ(address); \
    } while (0)

// One block, of which only the first `count` bytes are in memory, or none if `bytes` is NULL.
static void put_part(uintptr_t address, uint32_t step, const uint8_t *bytes, size_t count) {
    if (!bytes) count = 0;
    if (count >= SLICECRYPT_BLOCK && IN_WORDS(bytes)) {
        PUT_BLOCK(address, step, (const word *)(const void *)bytes);
        return;
    }
    for (size_t at = 0; at < SLICECRYPT_BLOCK; at += 4, address += step) {
        uint32_t value = 0;
        if (at + 4 <= count && IN_WORDS(bytes))
            value = *(const word *)(const void *)(bytes + at);
        else if (at < count)
            for (size_t n = at + 4 < count ? at + 4 : count; n > at;) value = value << 8 | bytes[--n];
        SLICECRYPT_WRITE(address, value);
    }
}

static void get_part(uintptr_t address, uint8_t *bytes, size_t count) {
    if (!bytes) count = 0;
    if (count >= SLICECRYPT_BLOCK && IN_WORDS(bytes)) {
        GET_BLOCK(address, (word *)(void *)bytes);
        return;
    }
    for (size_t at = 0; at < SLICECRYPT_BLOCK; at += 4) {
        uint32_t value = SLICECRYPT_READ(address);
        for (size_t n = at; n < at + 4 && n < count; ++n, value >>= 8) bytes[n] = (uint8_t)value;
    }
}

// The struct keeps a copy, by which it can tell later whether the chaining value has moved on.
static void put_iv(slicecrypt *aes, const uint8_t *iv) {
    uint32_t *const words = aes->iv;
    if (IN_WORDS(iv)) {
        const word *const from = (const word *)(const void *)iv;
        words[0] = from[0], words[1] = from[1], words[2] = from[2], words[3] = from[3];
    } else {
        for (unsigned n = 0; n < 4; ++n) words[n] = word_at(iv + 4 * n);
    }
    PUT_BLOCK(aes->base + SLICECRYPT_REG_IV, 4, words);
    aes->keystream_left = 0;
    aes->needs_iv = 0;
}

// Bytes through the data registers, the last block padded. The input runs ahead, so the core is never idle.
static void move(const slicecrypt *aes, const uint8_t *in, uint8_t *out, size_t bytes) {
    const uintptr_t data_in = aes->base + SLICECRYPT_REG_DATA_IN, data_out = aes->base + SLICECRYPT_REG_DATA_OUT;
    const size_t tail = bytes % SLICECRYPT_BLOCK, whole = bytes - tail;
    const size_t most_ahead = (BLOCKS_AHEAD - 1) * SLICECRYPT_BLOCK, ahead = whole < most_ahead ? whole : most_ahead;

    if (IN_WORDS(in) && IN_WORDS(out)) {
        const word *from = (const word *)(const void *)in, *const primed = from + ahead / 4;
        const word *const from_end = from + whole / 4;
        word *to = (word *)(void *)out, *const to_end = to + whole / 4;
        for (; from != primed; from += 4) PUT_BLOCK(data_in, 0, from);
        for (; from != from_end; from += 4, to += 4) {
            PUT_BLOCK(data_in, 0, from);
            GET_BLOCK(data_out, to);
        }
        if (tail) put_part(data_in, 0, in + whole, tail);
        for (; to != to_end; to += 4) GET_BLOCK(data_out, to);
    } else {
        put_bytes(data_in, 0, in, ahead);
        for (size_t at = ahead; at < whole; at += SLICECRYPT_BLOCK) {
            put_bytes(data_in, 0, in + at, SLICECRYPT_BLOCK);
            get_bytes(data_out, 0, out + at - ahead, SLICECRYPT_BLOCK);
        }
        if (tail) put_part(data_in, 0, in + whole, tail);
        get_bytes(data_out, 0, out + whole - ahead, ahead);
    }
    if (tail) get_part(data_out, out + whole, tail);
}

// The same, where one side is not in memory.
static void move_one_way(const slicecrypt *aes, const uint8_t *in, uint8_t *out, size_t bytes) {
    const uintptr_t data_in = aes->base + SLICECRYPT_REG_DATA_IN, data_out = aes->base + SLICECRYPT_REG_DATA_OUT;
    size_t at = 0;
    if (bytes) put_part(data_in, 0, in, bytes);
    if (in && !out && IN_WORDS(in))  // AAD, or a CMAC's message
        for (; at + 2 * SLICECRYPT_BLOCK <= bytes; at += SLICECRYPT_BLOCK) {
            word dropped[4];
            PUT_BLOCK(data_in, 0, (const word *)(const void *)(in + at + SLICECRYPT_BLOCK));
            GET_BLOCK(data_out, dropped);
            (void)dropped;
        }
    for (size_t next = at + SLICECRYPT_BLOCK; at < bytes; at = next, next += SLICECRYPT_BLOCK) {
        if (next < bytes) put_part(data_in, 0, in ? in + next : NULL, bytes - next);
        get_part(data_out, out ? out + at : NULL, bytes - at);
    }
}

static int error_in(uint32_t status) {
    return (int)((status & SLICECRYPT_STATUS_ERROR) >> SLICECRYPT_STATUS_ERROR_SHIFT);
}

// STATUS, or 0 if it stays busy.
static uint32_t status_when_idle(const slicecrypt *aes) {
    for (unsigned long poll = 0; poll < POLLS; ++poll) {
        const uint32_t status = get(aes, SLICECRYPT_REG_STATUS);
        if (status & SLICECRYPT_STATUS_IDLE) return status;
    }
    return 0;
}

// One holder at a time

// Each call by a peripheral's holder is counted both here and in its struct. So a struct whose count is behind,
// be it another or an old copy, knows that the key and the chaining value are no longer its own.
static struct {
    uintptr_t base;
    uint32_t turn;
} holders[SLICECRYPT_MOST_PERIPHERALS];
static unsigned next_holder;

static void find_holder(slicecrypt *aes) {
    for (aes->holder = 0; aes->holder < SLICECRYPT_MOST_PERIPHERALS; ++aes->holder)
        if (holders[aes->holder].base == aes->base && holders[aes->holder].turn) return;
    aes->holder = next_holder;
    next_holder = next_holder + 1 < SLICECRYPT_MOST_PERIPHERALS ? next_holder + 1 : 0;
    holders[aes->holder].base = aes->base;
    ++holders[aes->holder].turn;
}

// 0 if the peripheral holds what this struct loaded.
static int hold(slicecrypt *aes) {
    if (!aes->started) return SLICECRYPT_ERROR_NOT_READY;
    if (holders[aes->holder].turn != aes->turn) return SLICECRYPT_ERROR_TAKEN;
    aes->turn = ++holders[aes->holder].turn;
    return 0;
}

// Modes

#define IN_MODES(mode, modes) ((modes) >> (mode) & 1)
#define BIT(name) (1u << SLICECRYPT_MODE_##name)

static int has_chain(unsigned mode) { return IN_MODES(mode, BIT(CBC) | BIT(CTR)); }
static int has_nonce(unsigned mode) { return IN_MODES(mode, BIT(GCM) | BIT(CCM)); }
static int has_tag(unsigned mode) { return IN_MODES(mode, BIT(GCM) | BIT(CCM) | BIT(CMAC)); }
static int has_packets(unsigned mode) { return !IN_MODES(mode, BIT(ECB) | BIT(CBC) | BIT(CTR)); }
static int has_inverse(unsigned mode) { return IN_MODES(mode, BIT(ECB) | BIT(CBC) | BIT(XTS)); }

static int is_tag_length(unsigned mode, size_t bytes) {
    if (bytes < 4 || bytes > SLICECRYPT_BLOCK) return 0;
    if (mode == SLICECRYPT_MODE_GCM) return bytes == 4 || bytes == 8 || bytes >= 12;
    return mode == SLICECRYPT_MODE_CMAC || bytes % 2 == 0;
}

// Settings

static int stop(slicecrypt *aes, uint32_t command) {
    erase(aes->keystream, SLICECRYPT_BLOCK);
    for (unsigned n = 0; n < 4; ++n) ((volatile uint32_t *)aes->iv)[n] = 0;
    aes->keystream_left = aes->at = aes->end = 0;
    aes->started = aes->needs_iv = aes->more = aes->has_totals = 0;
    find_holder(aes);
    aes->turn = ++holders[aes->holder].turn;
    put(aes, SLICECRYPT_REG_COMMAND, command | SLICECRYPT_COMMAND_CLEAR);
    return status_when_idle(aes) ? 0 : SLICECRYPT_ERROR_TIMEOUT;
}

// 0 once a setting would be taken.
static int wait_for_turn(slicecrypt *aes) {
    const int error = hold(aes);
    return error ? error : aes->at != aes->end || !status_when_idle(aes) ? SLICECRYPT_ERROR_BUSY : 0;
}

// In constant time.
static int halves_are_equal(const uint8_t *key, size_t half) {
    int difference = 0;
    for (size_t n = 0; n < half; ++n) difference |= key[n] ^ key[half + n];
    return !difference;
}

int slicecrypt_init(slicecrypt *aes, uintptr_t base) {
    erase((uint8_t *)aes, sizeof *aes);
    aes->base = base;
    if (get(aes, SLICECRYPT_REG_MAGIC) != SLICECRYPT_MAGIC) return SLICECRYPT_ERROR_NO_DEVICE;
    if (get(aes, SLICECRYPT_REG_VERSION) > SLICECRYPT_VERSION) return SLICECRYPT_ERROR_NEWER_DEVICE;
    find_holder(aes);
    aes->abilities = get(aes, SLICECRYPT_REG_ABILITIES);
    aes->path = aes->abilities & SLICECRYPT_ABILITIES_DATA_REGISTERS ? SLICECRYPT_REGISTERS : SLICECRYPT_STREAM;
    return 0;
}

int slicecrypt_set_path(slicecrypt *aes, slicecrypt_path path) {
    const uint32_t needed =
        path == SLICECRYPT_STREAM ? SLICECRYPT_ABILITIES_STREAM : SLICECRYPT_ABILITIES_DATA_REGISTERS;
    if (!(aes->abilities & needed)) return SLICECRYPT_ERROR_UNSUPPORTED;
    if (path != aes->path) aes->started = 0;
    aes->path = path;
    return 0;
}

static uint32_t direction_bit(unsigned mode, slicecrypt_direction direction) {
    return direction == SLICECRYPT_DECRYPT && mode != SLICECRYPT_MODE_CTR ? SLICECRYPT_CONFIG_DECRYPT : 0;
}

static int has_direction(const slicecrypt *aes, unsigned mode, slicecrypt_direction direction) {
    return direction != SLICECRYPT_DECRYPT || !has_inverse(mode) || aes->abilities & SLICECRYPT_ABILITIES_DECRYPT;
}

int slicecrypt_start(slicecrypt *aes, unsigned mode, slicecrypt_direction direction, const uint8_t *key,
                     size_t key_bytes, const uint8_t *iv) {
    aes->started = 0;  // so that a refusal can't leave the next data to the last key
    if (mode > SLICECRYPT_CONFIG_MODE) return SLICECRYPT_ERROR_UNSUPPORTED;
    const int xts = mode == SLICECRYPT_MODE_XTS;
    const int key_fits = key_bytes == 32 || (xts ? key_bytes == 64 : key_bytes == 16 || key_bytes == 24);
    if (!key || !key_fits || (has_chain(mode) && !iv)) return SLICECRYPT_ERROR_ARGUMENT;
    if (xts) key_bytes /= 2;
    const uint32_t size = (uint32_t)(key_bytes - 16) / 8;
    if (!(aes->abilities >> (SLICECRYPT_ABILITIES_MODES_SHIFT + mode) & 1) ||
        !(aes->abilities >> (SLICECRYPT_ABILITIES_KEY_SIZES_SHIFT + size) & 1) || !has_direction(aes, mode, direction))
        return SLICECRYPT_ERROR_UNSUPPORTED;
    if (xts && halves_are_equal(key, key_bytes)) return SLICECRYPT_ERROR_EQUAL_KEYS;

    int error = stop(aes, SLICECRYPT_COMMAND_ABORT);
    if (error) return error;
    aes->mode = mode;
    aes->direction = direction;
    aes->config = mode << SLICECRYPT_CONFIG_MODE_SHIFT | direction_bit(mode, direction) |
                  size << SLICECRYPT_CONFIG_KEY_SIZE_SHIFT;
    put(aes, SLICECRYPT_REG_PATH, aes->path == SLICECRYPT_STREAM ? SLICECRYPT_PATH_STREAM : 0);
    put_bytes(aes->base + SLICECRYPT_REG_KEY, 4, key, key_bytes);
    if (xts) put_bytes(aes->base + SLICECRYPT_REG_TWEAK_KEY, 4, key + key_bytes, key_bytes);
    put(aes, SLICECRYPT_REG_CONFIG, aes->config);
    if (has_chain(mode)) put_iv(aes, iv);
    error = slicecrypt_error(aes);
    aes->started = !error;
    return error;
}

int slicecrypt_set_iv(slicecrypt *aes, const uint8_t iv[SLICECRYPT_BLOCK]) {
    int error = wait_for_turn(aes);
    if (!error && (!iv || !has_chain(aes->mode))) error = SLICECRYPT_ERROR_ARGUMENT;
    if (!error) {
        put_iv(aes, iv);
        error = slicecrypt_error(aes);
    }
    if (error) aes->started = 0;  // or the next message would go under the last one's IV
    return error;
}

// Whether data has gone through since the message's IV was loaded.
static int message_is_open(const slicecrypt *aes) {
    uint32_t difference = 0;
    if (!has_chain(aes->mode)) return aes->more;
    if (aes->needs_iv) return 0;
    for (uint32_t n = 0; n < 4; ++n) difference |= get(aes, SLICECRYPT_REG_IV + 4 * n) ^ aes->iv[n];
    return difference != 0;
}

int slicecrypt_set_direction(slicecrypt *aes, slicecrypt_direction direction) {
    if (direction == aes->direction) return hold(aes);
    int error = wait_for_turn(aes);
    if (!error && !has_direction(aes, aes->mode, direction)) error = SLICECRYPT_ERROR_UNSUPPORTED;
    if (!error && message_is_open(aes)) {
        aes->needs_iv = has_chain(aes->mode);
        aes->more = 0;
        put(aes, SLICECRYPT_REG_COMMAND, SLICECRYPT_COMMAND_ABORT);  // so that a DMA can't go on with it either
        if (!status_when_idle(aes)) error = SLICECRYPT_ERROR_TIMEOUT;
    }
    if (error) {
        aes->started = 0;  // or the next data would go the wrong way
        return error;
    }
    aes->direction = direction;
    aes->config = (aes->config & ~SLICECRYPT_CONFIG_DECRYPT) | direction_bit(aes->mode, direction);
    put(aes, SLICECRYPT_REG_CONFIG, aes->config);
    return 0;
}

// 0 if data may go through the data registers now.
static int hold_registers(slicecrypt *aes) {
    const int error = hold(aes);
    if (error || aes->needs_iv) return error ? error : SLICECRYPT_ERROR_NOT_READY;
    return aes->path == SLICECRYPT_REGISTERS ? 0 : SLICECRYPT_ERROR_PATH;
}

// ECB, CBC and CTR

static size_t use_keystream(slicecrypt *aes, const uint8_t *in, uint8_t *out, size_t bytes) {
    size_t done = 0;
    for (; done < bytes && aes->keystream_left; ++done)
        out[done] = in[done] ^ aes->keystream[SLICECRYPT_BLOCK - aes->keystream_left--];
    return done;
}

int slicecrypt_process(slicecrypt *aes, const uint8_t *in, uint8_t *out, size_t bytes) {
    int error = hold_registers(aes);
    if (error) return error;
    if (has_packets(aes->mode)) return SLICECRYPT_ERROR_ARGUMENT;
    if (aes->mode != SLICECRYPT_MODE_CTR && bytes % SLICECRYPT_BLOCK) return SLICECRYPT_ERROR_PARTIAL_BLOCK;
    if (!bytes) return 0;
    if (!in || !out) return SLICECRYPT_ERROR_ARGUMENT;

    size_t done = use_keystream(aes, in, out, bytes);
    const size_t whole = (bytes - done) / SLICECRYPT_BLOCK * SLICECRYPT_BLOCK;
    move(aes, in + done, out + done, whole);
    done += whole;
    if (done < bytes) {
        move_one_way(aes, NULL, aes->keystream, SLICECRYPT_BLOCK);
        aes->keystream_left = SLICECRYPT_BLOCK;
        use_keystream(aes, in + done, out + done, bytes - done);
    }
    error = slicecrypt_error(aes);
    if (error) {
        erase(out, bytes);
        aes->started = 0;
    }
    return error;
}

int slicecrypt_chaining_value(slicecrypt *aes, uint8_t iv[SLICECRYPT_BLOCK]) {
    const int error = hold(aes);
    if (error || aes->needs_iv) return error ? error : SLICECRYPT_ERROR_NOT_READY;
    if (has_packets(aes->mode)) return SLICECRYPT_ERROR_ARGUMENT;
    if (aes->keystream_left) return SLICECRYPT_ERROR_PARTIAL_BLOCK;
    if (!status_when_idle(aes)) return SLICECRYPT_ERROR_BUSY;
    get_bytes(aes->base + SLICECRYPT_REG_IV, 4, iv, SLICECRYPT_BLOCK);
    return slicecrypt_error(aes);
}

// Packets

static size_t padded(size_t bytes) { return (bytes + SLICECRYPT_BLOCK - 1) / SLICECRYPT_BLOCK * SLICECRYPT_BLOCK; }

// The bytes of a nonce that leads its packet.
static size_t leading_nonce(unsigned mode, const slicecrypt_packet *packet) {
    return mode == SLICECRYPT_MODE_GCM && packet->iv && packet->nonce_bytes != SHORT_NONCE ? packet->nonce_bytes : 0;
}

void slicecrypt_lay_out(const slicecrypt *aes, const slicecrypt_packet *packet, slicecrypt_layout *layout) {
    layout->aad = padded(leading_nonce(aes->mode, packet));
    layout->text = layout->aad + padded(packet->aad_bytes);
    layout->tag = layout->text + (has_packets(aes->mode) ? padded(packet->text_bytes) : packet->text_bytes);
    layout->bytes = layout->tag + (has_tag(aes->mode) && !packet->more ? SLICECRYPT_BLOCK : 0);
}

int slicecrypt_ccm_lengths(slicecrypt *aes, size_t aad_bytes, size_t text_bytes, size_t tag_bytes) {
    const int error = hold(aes);
    if (error || aes->mode != SLICECRYPT_MODE_CCM) return error ? error : SLICECRYPT_ERROR_ARGUMENT;
    if (!is_tag_length(aes->mode, tag_bytes)) return SLICECRYPT_ERROR_TAG_LENGTH;
    aes->has_totals = !((aad_bytes | text_bytes) >> 16 >> 16);  // the registers have 32 bits
    aes->aad_total = aad_bytes;
    aes->text_total = text_bytes;
    aes->tag_bytes = tag_bytes;
    return aes->has_totals ? 0 : SLICECRYPT_ERROR_TOO_LONG;
}

static int ccm_objection(const slicecrypt *aes, const slicecrypt_packet *packet) {
    if (!packet->iv) return packet->more || packet->tag_bytes == aes->tag_bytes ? 0 : SLICECRYPT_ERROR_TAG_LENGTH;
    if (packet->nonce_bytes < 7 || packet->nonce_bytes > 13) return SLICECRYPT_ERROR_NONCE_LENGTH;
    if (packet->more && !aes->has_totals) return SLICECRYPT_ERROR_ARGUMENT;
    // The text's length shares the first block with the nonce and a byte of flags.
    const size_t length_bytes = SLICECRYPT_BLOCK - 1 - packet->nonce_bytes;
    const size_t text_bytes = packet->more ? aes->text_total : packet->text_bytes;
    return length_bytes < 4 && text_bytes >> 8 * length_bytes ? SLICECRYPT_ERROR_TOO_LONG : 0;
}

static int objection(const slicecrypt *aes, const slicecrypt_packet *packet) {
    const unsigned mode = aes->mode;
    if ((!has_nonce(mode) && (packet->nonce_bytes || packet->aad_bytes)) || (!has_tag(mode) && packet->tag_bytes))
        return SLICECRYPT_ERROR_ARGUMENT;
    if (packet->nonce_bytes > MOST_HEADER || packet->aad_bytes > MOST_HEADER ||
        (has_packets(mode) && packet->text_bytes > MOST_TEXT))
        return SLICECRYPT_ERROR_ARGUMENT;
    if (mode == SLICECRYPT_MODE_GCM && packet->iv && !packet->nonce_bytes) return SLICECRYPT_ERROR_EMPTY_NONCE;
    if (has_tag(mode) && !packet->more && !is_tag_length(mode, packet->tag_bytes)) return SLICECRYPT_ERROR_TAG_LENGTH;
    if (mode == SLICECRYPT_MODE_XTS && packet->text_bytes < SLICECRYPT_BLOCK) return SLICECRYPT_ERROR_SHORT_UNIT;
    const int whole = packet->more || mode == SLICECRYPT_MODE_ECB || mode == SLICECRYPT_MODE_CBC;
    if (whole && packet->text_bytes % SLICECRYPT_BLOCK) return SLICECRYPT_ERROR_PARTIAL_BLOCK;
    return mode == SLICECRYPT_MODE_CCM ? ccm_objection(aes, packet) : 0;
}

// The registers that a message's first packet needs.
static void open_message(slicecrypt *aes, const slicecrypt_packet *packet) {
    aes->nonce_bytes = packet->nonce_bytes;
    if (has_nonce(aes->mode))
        put_part(aes->base + SLICECRYPT_REG_IV, 4, packet->iv, packet->nonce_bytes - leading_nonce(aes->mode, packet));
    else if (aes->mode == SLICECRYPT_MODE_XTS)
        put_iv(aes, packet->iv);
    if (aes->mode == SLICECRYPT_MODE_CCM && packet->more) {
        put(aes, SLICECRYPT_REG_AAD_LEFT, (uint32_t)aes->aad_total);
        put(aes, SLICECRYPT_REG_TEXT_LEFT, (uint32_t)aes->text_total);
    }
    aes->has_totals = 0;
}

// What slicecrypt_exchange is to expect.
static void note_sections(slicecrypt *aes, const slicecrypt_packet *packet) {
    slicecrypt_layout layout;
    slicecrypt_lay_out(aes, packet, &layout);
    aes->at = 0;
    aes->end = aes->path == SLICECRYPT_REGISTERS ? layout.bytes : 0;
    aes->section_ends[0] = leading_nonce(aes->mode, packet);
    aes->section_ends[1] = layout.aad + packet->aad_bytes;
    aes->section_ends[2] = layout.text + packet->text_bytes;
    aes->section_ends[3] = layout.tag + packet->tag_bytes;
    aes->steals = aes->mode == SLICECRYPT_MODE_XTS && packet->text_bytes % SLICECRYPT_BLOCK;
    aes->more = packet->more;
}

int slicecrypt_begin(slicecrypt *aes, const slicecrypt_packet *packet) {
    int error = hold(aes);
    if (!error) error = packet ? objection(aes, packet) : SLICECRYPT_ERROR_ARGUMENT;
    if (error) return error;
    if (!has_packets(aes->mode))
        return packet->iv ? slicecrypt_set_iv(aes, packet->iv) : aes->needs_iv ? SLICECRYPT_ERROR_NOT_READY : 0;
    if ((error = wait_for_turn(aes))) return error;

    const int first = packet->iv || (aes->mode == SLICECRYPT_MODE_CMAC && !aes->more);
    const size_t tag_bytes = !packet->more ? packet->tag_bytes : aes->mode == SLICECRYPT_MODE_CCM ? aes->tag_bytes : 0;
    if (first) open_message(aes, packet);
    if (has_tag(aes->mode))
        put(aes, SLICECRYPT_REG_HEADER,
            (uint32_t)packet->aad_bytes << SLICECRYPT_HEADER_AAD_BYTES_SHIFT |
                (uint32_t)aes->nonce_bytes << SLICECRYPT_HEADER_NONCE_BYTES_SHIFT);
    put(aes, SLICECRYPT_REG_PACKET,
        (uint32_t)packet->text_bytes << SLICECRYPT_PACKET_TEXT_BYTES_SHIFT |
            (uint32_t)tag_bytes << SLICECRYPT_PACKET_TAG_BYTES_SHIFT | (packet->more ? SLICECRYPT_PACKET_MORE : 0) |
            (first ? 0 : SLICECRYPT_PACKET_CARRY_ON));
    put(aes, SLICECRYPT_REG_SEND, 0);
    note_sections(aes, packet);
    return 0;
}

static int ends_section(const slicecrypt *aes, size_t offset) {
    const size_t *const ends = aes->section_ends;
    return offset == ends[0] || offset == ends[1] || offset == ends[2] || offset == ends[3];
}

int slicecrypt_exchange(slicecrypt *aes, const uint8_t *in, uint8_t *out, size_t bytes) {
    const int error = hold_registers(aes);
    const size_t left = aes->end - aes->at;
    if (error) return error;
    if (bytes > left || (aes->steals && padded(bytes) + SLICECRYPT_BLOCK == left)) return SLICECRYPT_ERROR_MISMATCH;
    if (bytes % SLICECRYPT_BLOCK && !ends_section(aes, aes->at + bytes)) return SLICECRYPT_ERROR_PARTIAL_BLOCK;
    aes->at += padded(bytes);
    if (in && out) move(aes, in, out, bytes);
    else move_one_way(aes, in, out, bytes);
    return 0;
}

int slicecrypt_end(slicecrypt *aes) {
    const int error = hold(aes);
    if (error || aes->at != aes->end) return error ? error : SLICECRYPT_ERROR_MISMATCH;
    const uint32_t status = status_when_idle(aes);
    if (!status) return SLICECRYPT_ERROR_BUSY;
    if (!(status & SLICECRYPT_STATUS_CONFIGURED)) {  // a reset has also cleared the outcome
        aes->started = 0;
        return SLICECRYPT_ERROR_NOT_READY;
    }
    const uint32_t result = has_packets(aes->mode) ? get(aes, SLICECRYPT_REG_RESULT) : SLICECRYPT_RESULT_OK;
    if (result) aes->more = 0;
    if (result || error_in(status)) put(aes, SLICECRYPT_REG_COMMAND, SLICECRYPT_COMMAND_CLEAR);
#define AS_ERROR(name) \
    if (result == SLICECRYPT_RESULT_##name) return SLICECRYPT_ERROR_##name;
    if (result) {
        SLICECRYPT_FOR_EACH_RESULT(AS_ERROR)
        return SLICECRYPT_ERROR_PACKET;
    }
#undef AS_ERROR
    return error_in(status);
}

// Whole messages

// Where a message's sections are. The text of a CMAC goes nowhere, and only one side has the tag.
typedef struct {
    const uint8_t *aad, *in;
    uint8_t *out;
    const uint8_t *tag_in;
    uint8_t *tag_out;
} buffers;

static int check_message(slicecrypt *aes, unsigned mode, const slicecrypt_packet *whole, const buffers *at) {
    const int error = hold_registers(aes), mac = mode == SLICECRYPT_MODE_CMAC;
    if (error) return error;
    if (has_tag(mode) && !is_tag_length(mode, whole->tag_bytes)) return SLICECRYPT_ERROR_TAG_LENGTH;
    if (aes->mode != mode || (!mac && !whole->iv) || (whole->aad_bytes && !at->aad) ||
        (whole->text_bytes && (!at->in || (!mac && !at->out))) || (has_tag(mode) && !at->tag_in && !at->tag_out))
        return SLICECRYPT_ERROR_ARGUMENT;
    if (mode != SLICECRYPT_MODE_CCM) return 0;
    return slicecrypt_ccm_lengths(aes, whole->aad_bytes, whole->text_bytes, whole->tag_bytes);
}

// In as many packets as its lengths call for. `whole` is used up.
static int message(slicecrypt *aes, unsigned mode, slicecrypt_direction direction, slicecrypt_packet *whole,
                   const buffers *at) {
    const size_t bytes = whole->text_bytes;
    const size_t most_aad = MOST_HEADER + 1 - SLICECRYPT_BLOCK, most_text = MOST_TEXT / 2 + 1;
    size_t aad_done = 0, aad_left = whole->aad_bytes, done = 0;
    int error = check_message(aes, mode, whole, at);
    if (!error) error = slicecrypt_set_direction(aes, direction);
    if (error) return error;

    aes->more = 0;  // this is a new message
    do {
        whole->aad_bytes = aad_left > MOST_HEADER ? most_aad : aad_left;
        aad_left -= whole->aad_bytes;
        whole->text_bytes = aad_left ? 0 : bytes - done > MOST_TEXT ? most_text : bytes - done;
        whole->more = aad_left || done + whole->text_bytes < bytes;
        if ((error = slicecrypt_begin(aes, whole))) break;
        if (leading_nonce(mode, whole)) move_one_way(aes, whole->iv, NULL, whole->nonce_bytes);
        if (whole->aad_bytes) move_one_way(aes, at->aad + aad_done, NULL, whole->aad_bytes);
        if (whole->text_bytes && at->out) move(aes, at->in + done, at->out + done, whole->text_bytes);
        else if (whole->text_bytes) move_one_way(aes, at->in + done, NULL, whole->text_bytes);
        if (!whole->more) move_one_way(aes, at->tag_in, at->tag_out, whole->tag_bytes);
        aad_done += whole->aad_bytes;
        done += whole->text_bytes;
        aes->at = aes->end;
        whole->iv = NULL;
        error = slicecrypt_end(aes);
    } while (!error && whole->more);
    if (error && done && at->out) erase(at->out, bytes);
    return error;
}

// By assignments, as an initializer's zeros may become a call of memset.
static int whole_message(slicecrypt *aes, unsigned mode, slicecrypt_direction direction, const uint8_t *iv,
                         size_t nonce_bytes, const uint8_t *aad, size_t aad_bytes, const uint8_t *in, uint8_t *out,
                         size_t bytes, const uint8_t *tag_in, uint8_t *tag_out, size_t tag_bytes) {
    slicecrypt_packet whole;
    buffers at;
    whole.iv = iv, whole.nonce_bytes = nonce_bytes, whole.aad_bytes = aad_bytes;
    whole.text_bytes = bytes, whole.tag_bytes = tag_bytes;
    at.aad = aad, at.in = in, at.out = out, at.tag_in = tag_in, at.tag_out = tag_out;
    return message(aes, mode, direction, &whole, &at);
}

int slicecrypt_gcm_encrypt(slicecrypt *aes, const uint8_t *nonce, size_t nonce_bytes, const uint8_t *aad,
                           size_t aad_bytes, const uint8_t *in, uint8_t *out, size_t bytes, uint8_t *tag,
                           size_t tag_bytes) {
    return whole_message(aes, SLICECRYPT_MODE_GCM, SLICECRYPT_ENCRYPT, nonce, nonce_bytes, aad, aad_bytes, in, out,
                         bytes, NULL, tag, tag_bytes);
}

int slicecrypt_gcm_decrypt(slicecrypt *aes, const uint8_t *nonce, size_t nonce_bytes, const uint8_t *aad,
                           size_t aad_bytes, const uint8_t *in, uint8_t *out, size_t bytes, const uint8_t *tag,
                           size_t tag_bytes) {
    return whole_message(aes, SLICECRYPT_MODE_GCM, SLICECRYPT_DECRYPT, nonce, nonce_bytes, aad, aad_bytes, in, out,
                         bytes, tag, NULL, tag_bytes);
}

int slicecrypt_ccm_encrypt(slicecrypt *aes, const uint8_t *nonce, size_t nonce_bytes, const uint8_t *aad,
                           size_t aad_bytes, const uint8_t *in, uint8_t *out, size_t bytes, uint8_t *tag,
                           size_t tag_bytes) {
    return whole_message(aes, SLICECRYPT_MODE_CCM, SLICECRYPT_ENCRYPT, nonce, nonce_bytes, aad, aad_bytes, in, out,
                         bytes, NULL, tag, tag_bytes);
}

int slicecrypt_ccm_decrypt(slicecrypt *aes, const uint8_t *nonce, size_t nonce_bytes, const uint8_t *aad,
                           size_t aad_bytes, const uint8_t *in, uint8_t *out, size_t bytes, const uint8_t *tag,
                           size_t tag_bytes) {
    return whole_message(aes, SLICECRYPT_MODE_CCM, SLICECRYPT_DECRYPT, nonce, nonce_bytes, aad, aad_bytes, in, out,
                         bytes, tag, NULL, tag_bytes);
}

int slicecrypt_cmac(slicecrypt *aes, const uint8_t *in, size_t bytes, uint8_t *tag, size_t tag_bytes) {
    return whole_message(aes, SLICECRYPT_MODE_CMAC, SLICECRYPT_ENCRYPT, NULL, 0, NULL, 0, in, NULL, bytes, NULL, tag,
                         tag_bytes);
}

int slicecrypt_cmac_verify(slicecrypt *aes, const uint8_t *in, size_t bytes, const uint8_t *tag, size_t tag_bytes) {
    return whole_message(aes, SLICECRYPT_MODE_CMAC, SLICECRYPT_DECRYPT, NULL, 0, NULL, 0, in, NULL, bytes, tag, NULL,
                         tag_bytes);
}

static int xts_sector(slicecrypt *aes, slicecrypt_direction direction, const uint8_t *tweak, const uint8_t *in,
                      uint8_t *out, size_t bytes) {
    if (bytes > MOST_SECTOR) return SLICECRYPT_ERROR_ARGUMENT;
    return whole_message(aes, SLICECRYPT_MODE_XTS, direction, tweak, 0, NULL, 0, in, out, bytes, NULL, NULL, 0);
}

int slicecrypt_xts_encrypt(slicecrypt *aes, const uint8_t tweak[SLICECRYPT_BLOCK], const uint8_t *in, uint8_t *out,
                           size_t bytes) {
    return xts_sector(aes, SLICECRYPT_ENCRYPT, tweak, in, out, bytes);
}

int slicecrypt_xts_decrypt(slicecrypt *aes, const uint8_t tweak[SLICECRYPT_BLOCK], const uint8_t *in, uint8_t *out,
                           size_t bytes) {
    return xts_sector(aes, SLICECRYPT_DECRYPT, tweak, in, out, bytes);
}

// State

int slicecrypt_error(const slicecrypt *aes) { return error_in(get(aes, SLICECRYPT_REG_STATUS)); }

void slicecrypt_enable_interrupts(const slicecrypt *aes, uint32_t events) {
    put(aes, SLICECRYPT_REG_IRQ_ENABLE, events);
}

int slicecrypt_wipe(slicecrypt *aes) { return stop(aes, SLICECRYPT_COMMAND_WIPE); }

const char *slicecrypt_message(int error) {
    // The peripheral's own words for this one speak only of ECB and CBC.
    if (error == SLICECRYPT_ERROR_PARTIAL_BLOCK) return "the data ends inside a block, where only whole blocks will do";
    switch (error) {
        case 0: return "no error";
        case SLICECRYPT_ERROR_NO_DEVICE: return "there is no slicecrypt peripheral at this address";
        case SLICECRYPT_ERROR_NEWER_DEVICE: return "the peripheral is newer than this driver";
        case SLICECRYPT_ERROR_ARGUMENT:
            return "a pointer is NULL, or the key, a length or the call does not fit the mode";
        case SLICECRYPT_ERROR_TAKEN: return "another struct has used the peripheral since: call slicecrypt_start again";
#define MESSAGE(code, text) \
    case code: return text;
        SLICECRYPT_FOR_EACH_ERROR(MESSAGE)
        SLICECRYPT_FOR_EACH_PACKET_ERROR(MESSAGE)
#undef MESSAGE
        default: return "unknown error";
    }
}
