#include "slicecrypt.h"

// Define both to reach the bus in another way, such as by Xil_In32 and Xil_Out32.
#ifndef SLICECRYPT_READ
#define SLICECRYPT_READ(address) (*(volatile uint32_t *)(address))
#define SLICECRYPT_WRITE(address, value) (*(volatile uint32_t *)(address) = (value))
#endif

#define POLLS 100000ul  // each takes several cycles; the slowest core wipes in a few thousand
#define BLOCKS_AHEAD 4u // that DATA_IN takes before DATA_OUT is read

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

// The first byte is in bits 7:0, whatever the CPU's byte order. `step` is 0 for a data register.
static void put_bytes(uintptr_t address, uint32_t step, const uint8_t *bytes, size_t count) {
    const uint8_t *const end = bytes + count;
    if (IN_WORDS(bytes))
        for (; bytes != end; bytes += 4, address += step) SLICECRYPT_WRITE(address, *(const word *)(const void *)bytes);
    for (; bytes != end; bytes += 4, address += step)
        SLICECRYPT_WRITE(address,
                         bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24);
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

static void put_iv(const slicecrypt *aes, const uint8_t *iv) {
    const uintptr_t address = aes->base + SLICECRYPT_REG_IV;
    if (IN_WORDS(iv)) PUT_BLOCK(address, 4, (const word *)(const void *)iv);
    else put_bytes(address, 4, iv, SLICECRYPT_BLOCK);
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
    if (bytes) put_part(data_in, 0, in, bytes);
    for (size_t at = 0, next = SLICECRYPT_BLOCK; at < bytes; at = next, next += SLICECRYPT_BLOCK) {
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

// Settings

static int has_packets(unsigned mode) { return mode == SLICECRYPT_MODE_GCM || mode == SLICECRYPT_MODE_XTS; }

static int stop(slicecrypt *aes, uint32_t command) {
    erase(aes->keystream, SLICECRYPT_BLOCK);
    aes->keystream_left = aes->blocks_left = 0;
    aes->started = 0;
    put(aes, SLICECRYPT_REG_COMMAND, command | SLICECRYPT_COMMAND_CLEAR);
    return status_when_idle(aes) ? 0 : SLICECRYPT_ERROR_TIMEOUT;
}

// 0 once a setting would be taken.
static int wait_for_turn(const slicecrypt *aes) {
    if (!aes->started) return SLICECRYPT_ERROR_NOT_READY;
    return aes->blocks_left || !status_when_idle(aes) ? SLICECRYPT_ERROR_BUSY : 0;
}

int slicecrypt_init(slicecrypt *aes, uintptr_t base) {
    erase((uint8_t *)aes, sizeof *aes);
    aes->base = base;
    if (get(aes, SLICECRYPT_REG_MAGIC) != SLICECRYPT_MAGIC) return SLICECRYPT_ERROR_NO_DEVICE;
    if (get(aes, SLICECRYPT_REG_VERSION) > SLICECRYPT_VERSION) return SLICECRYPT_ERROR_NEWER_DEVICE;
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
    return !direction_bit(mode, direction) || mode == SLICECRYPT_MODE_GCM ||
           aes->abilities & SLICECRYPT_ABILITIES_DECRYPT;
}

// In constant time.
static int halves_are_equal(const uint8_t *key, size_t half) {
    int difference = 0;
    for (size_t n = 0; n < half; ++n) difference |= key[n] ^ key[half + n];
    return !difference;
}

int slicecrypt_start(slicecrypt *aes, unsigned mode, slicecrypt_direction direction, const uint8_t *key,
                     size_t key_bytes, const uint8_t *iv) {
    aes->started = 0;  // so that a refusal can't leave the next data to the last key
    const int xts = mode == SLICECRYPT_MODE_XTS, needs_iv = mode != SLICECRYPT_MODE_ECB && !has_packets(mode);
    const int key_fits = key_bytes == 32 || (xts ? key_bytes == 64 : key_bytes == 16 || key_bytes == 24);
    if (!key || !key_fits || (needs_iv && !iv)) return SLICECRYPT_ERROR_ARGUMENT;
    if (xts) key_bytes /= 2;
    const uint32_t size = (uint32_t)(key_bytes - 16) / 8;
    if (mode > SLICECRYPT_CONFIG_MODE || !(aes->abilities >> (SLICECRYPT_ABILITIES_MODES_SHIFT + mode) & 1) ||
        !(aes->abilities >> (SLICECRYPT_ABILITIES_KEY_SIZES_SHIFT + size) & 1) || !has_direction(aes, mode, direction))
        return SLICECRYPT_ERROR_UNSUPPORTED;
    if (xts && halves_are_equal(key, key_bytes)) return SLICECRYPT_ERROR_EQUAL_KEYS;

    int error = stop(aes, SLICECRYPT_COMMAND_ABORT);
    if (error) return error;
    aes->mode = mode;
    aes->config = mode << SLICECRYPT_CONFIG_MODE_SHIFT | direction_bit(mode, direction) |
                  size << SLICECRYPT_CONFIG_KEY_SIZE_SHIFT;
    put(aes, SLICECRYPT_REG_PATH, aes->path == SLICECRYPT_STREAM ? SLICECRYPT_PATH_STREAM : 0);
    put_bytes(aes->base + SLICECRYPT_REG_KEY, 4, key, key_bytes);
    if (xts) put_bytes(aes->base + SLICECRYPT_REG_TWEAK_KEY, 4, key + key_bytes, key_bytes);
    put(aes, SLICECRYPT_REG_CONFIG, aes->config);
    if (needs_iv) put_iv(aes, iv);
    error = slicecrypt_error(aes);
    aes->started = !error;
    return error;
}

int slicecrypt_set_iv(slicecrypt *aes, const uint8_t iv[SLICECRYPT_BLOCK]) {
    int error = wait_for_turn(aes);
    if (!error && (!iv || (aes->mode != SLICECRYPT_MODE_CBC && aes->mode != SLICECRYPT_MODE_CTR)))
        error = SLICECRYPT_ERROR_ARGUMENT;
    if (!error) {
        aes->keystream_left = 0;
        put_iv(aes, iv);
        error = slicecrypt_error(aes);
    }
    if (error) aes->started = 0;  // or the next message would go under the last one's IV
    return error;
}

int slicecrypt_set_direction(slicecrypt *aes, slicecrypt_direction direction) {
    const uint32_t config = (aes->config & ~SLICECRYPT_CONFIG_DECRYPT) | direction_bit(aes->mode, direction);
    if (aes->started && config == aes->config) return 0;
    int error = wait_for_turn(aes);
    if (!error && !has_direction(aes, aes->mode, direction)) error = SLICECRYPT_ERROR_UNSUPPORTED;
    if (error) {
        aes->started = 0;  // or the next data would go the wrong way
        return error;
    }
    put(aes, SLICECRYPT_REG_CONFIG, aes->config = config);
    return 0;
}

// ECB, CBC and CTR

static size_t use_keystream(slicecrypt *aes, const uint8_t *in, uint8_t *out, size_t bytes) {
    size_t done = 0;
    for (; done < bytes && aes->keystream_left; ++done)
        out[done] = in[done] ^ aes->keystream[SLICECRYPT_BLOCK - aes->keystream_left--];
    return done;
}

int slicecrypt_process(slicecrypt *aes, const uint8_t *in, uint8_t *out, size_t bytes) {
    if (!aes->started) return SLICECRYPT_ERROR_NOT_READY;
    if (aes->path != SLICECRYPT_REGISTERS) return SLICECRYPT_ERROR_PATH;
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
    const int error = slicecrypt_error(aes);
    if (error) {
        erase(out, bytes);
        aes->started = 0;
    }
    return error;
}

int slicecrypt_chaining_value(slicecrypt *aes, uint8_t iv[SLICECRYPT_BLOCK]) {
    if (!aes->started) return SLICECRYPT_ERROR_NOT_READY;
    if (has_packets(aes->mode)) return SLICECRYPT_ERROR_ARGUMENT;
    if (aes->keystream_left) return SLICECRYPT_ERROR_PARTIAL_BLOCK;
    if (!status_when_idle(aes)) return SLICECRYPT_ERROR_BUSY;
    get_bytes(aes->base + SLICECRYPT_REG_IV, 4, iv, SLICECRYPT_BLOCK);
    return slicecrypt_error(aes);
}

// Packets

static size_t padded(size_t bytes) { return (bytes + SLICECRYPT_BLOCK - 1) / SLICECRYPT_BLOCK * SLICECRYPT_BLOCK; }

static int is_tag_length(size_t bytes) { return bytes == 4 || bytes == 8 || (bytes >= 12 && bytes <= 16); }

void slicecrypt_lay_out(const slicecrypt *aes, const slicecrypt_packet *packet, slicecrypt_layout *layout) {
    const int has_tag = aes->mode == SLICECRYPT_MODE_GCM && !packet->more;
    layout->aad = packet->iv && packet->nonce_bytes != SHORT_NONCE ? padded(packet->nonce_bytes) : 0;
    layout->text = layout->aad + padded(packet->aad_bytes);
    layout->tag = layout->text + (has_packets(aes->mode) ? padded(packet->text_bytes) : packet->text_bytes);
    layout->bytes = layout->tag + (has_tag ? SLICECRYPT_BLOCK : 0);
}

static int objection(unsigned mode, const slicecrypt_packet *packet) {
    const int gcm = mode == SLICECRYPT_MODE_GCM;
    if (!gcm && (packet->nonce_bytes || packet->aad_bytes || packet->tag_bytes)) return SLICECRYPT_ERROR_ARGUMENT;
    if (packet->nonce_bytes > MOST_HEADER || packet->aad_bytes > MOST_HEADER ||
        (has_packets(mode) && packet->text_bytes > MOST_TEXT))
        return SLICECRYPT_ERROR_ARGUMENT;
    if (gcm && packet->iv && !packet->nonce_bytes) return SLICECRYPT_ERROR_EMPTY_NONCE;
    if (gcm && !packet->more && !is_tag_length(packet->tag_bytes)) return SLICECRYPT_ERROR_TAG_LENGTH;
    if (mode == SLICECRYPT_MODE_XTS && packet->text_bytes < SLICECRYPT_BLOCK) return SLICECRYPT_ERROR_SHORT_UNIT;
    const int whole = packet->more || mode == SLICECRYPT_MODE_ECB || mode == SLICECRYPT_MODE_CBC;
    return whole && packet->text_bytes % SLICECRYPT_BLOCK ? SLICECRYPT_ERROR_PARTIAL_BLOCK : 0;
}

int slicecrypt_begin(slicecrypt *aes, const slicecrypt_packet *packet) {
    if (!aes->started) return SLICECRYPT_ERROR_NOT_READY;
    int error = packet ? objection(aes->mode, packet) : SLICECRYPT_ERROR_ARGUMENT;
    if (error) return error;
    if (!has_packets(aes->mode)) return packet->iv ? slicecrypt_set_iv(aes, packet->iv) : 0;
    if ((error = wait_for_turn(aes))) return error;

    if (aes->mode == SLICECRYPT_MODE_GCM) {
        const size_t in_register = packet->nonce_bytes == SHORT_NONCE ? SHORT_NONCE : 0;
        if (packet->iv) put_part(aes->base + SLICECRYPT_REG_IV, 4, packet->iv, in_register);
        put(aes, SLICECRYPT_REG_HEADER,
            (uint32_t)packet->aad_bytes << SLICECRYPT_HEADER_AAD_BYTES_SHIFT |
                (uint32_t)packet->nonce_bytes << SLICECRYPT_HEADER_NONCE_BYTES_SHIFT);
    } else if (packet->iv) {
        put_iv(aes, packet->iv);
    }
    put(aes, SLICECRYPT_REG_PACKET,
        (uint32_t)packet->text_bytes << SLICECRYPT_PACKET_TEXT_BYTES_SHIFT |
            (packet->more ? SLICECRYPT_PACKET_MORE : (uint32_t)packet->tag_bytes << SLICECRYPT_PACKET_TAG_BYTES_SHIFT) |
            (packet->iv ? 0 : SLICECRYPT_PACKET_CARRY_ON));
    put(aes, SLICECRYPT_REG_SEND, 0);

    slicecrypt_layout layout;
    slicecrypt_lay_out(aes, packet, &layout);
    aes->blocks_left = aes->path == SLICECRYPT_REGISTERS ? layout.bytes / SLICECRYPT_BLOCK : 0;
    aes->steals = aes->mode == SLICECRYPT_MODE_XTS && packet->text_bytes % SLICECRYPT_BLOCK;
    return 0;
}

int slicecrypt_exchange(slicecrypt *aes, const uint8_t *in, uint8_t *out, size_t bytes) {
    const size_t blocks = bytes / SLICECRYPT_BLOCK + (bytes % SLICECRYPT_BLOCK != 0);
    if (!aes->started) return SLICECRYPT_ERROR_NOT_READY;
    if (aes->path != SLICECRYPT_REGISTERS) return SLICECRYPT_ERROR_PATH;
    if (blocks > aes->blocks_left || (aes->steals && blocks + 1 == aes->blocks_left)) return SLICECRYPT_ERROR_MISMATCH;
    aes->blocks_left -= blocks;
    if (in && out) move(aes, in, out, bytes);
    else move_one_way(aes, in, out, bytes);
    return 0;
}

int slicecrypt_end(slicecrypt *aes) {
    if (!aes->started) return SLICECRYPT_ERROR_NOT_READY;
    if (aes->blocks_left) return SLICECRYPT_ERROR_MISMATCH;
    const uint32_t status = status_when_idle(aes);
    if (!status) return SLICECRYPT_ERROR_BUSY;
    if (!(status & SLICECRYPT_STATUS_CONFIGURED)) {  // a reset has also cleared the outcome
        aes->started = 0;
        return SLICECRYPT_ERROR_NOT_READY;
    }
    const uint32_t result = has_packets(aes->mode) ? get(aes, SLICECRYPT_REG_RESULT) : SLICECRYPT_RESULT_OK;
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

// A whole message of GCM or XTS, in as many packets as its lengths call for. `whole` is used up.
static int message(slicecrypt *aes, unsigned mode, slicecrypt_direction direction, slicecrypt_packet *whole,
                   const uint8_t *aad, const uint8_t *in, uint8_t *out, const uint8_t *tag_in, uint8_t *tag_out) {
    const size_t bytes = whole->text_bytes;
    const size_t most_aad = MOST_HEADER + 1 - SLICECRYPT_BLOCK, most_text = MOST_TEXT / 2 + 1;
    size_t aad_left = whole->aad_bytes, done = 0;
    if (!aes->started) return SLICECRYPT_ERROR_NOT_READY;
    if (aes->path != SLICECRYPT_REGISTERS) return SLICECRYPT_ERROR_PATH;
    if (aes->mode != mode || !whole->iv || (aad_left && !aad) || (bytes && (!in || !out)))
        return SLICECRYPT_ERROR_ARGUMENT;

    int error = slicecrypt_set_direction(aes, direction);
    if (error) return error;
    do {
        whole->aad_bytes = aad_left > MOST_HEADER ? most_aad : aad_left;
        aad_left -= whole->aad_bytes;
        whole->text_bytes = aad_left ? 0 : bytes - done > MOST_TEXT ? most_text : bytes - done;
        whole->more = aad_left || done + whole->text_bytes < bytes;
        if ((error = slicecrypt_begin(aes, whole))) return error;
        if (whole->iv && whole->nonce_bytes != SHORT_NONCE) move_one_way(aes, whole->iv, NULL, whole->nonce_bytes);
        if (whole->aad_bytes) {
            move_one_way(aes, aad, NULL, whole->aad_bytes);
            aad += whole->aad_bytes;
        }
        if (whole->text_bytes) move(aes, in + done, out + done, whole->text_bytes);
        if (!whole->more) move_one_way(aes, tag_in, tag_out, whole->tag_bytes);
        done += whole->text_bytes;
        aes->blocks_left = 0;
        whole->iv = NULL;
        error = slicecrypt_end(aes);
    } while (!error && whole->more);
    if (error) erase(out, bytes);
    return error;
}

static int gcm_message(slicecrypt *aes, slicecrypt_direction direction, slicecrypt_packet *whole, const uint8_t *aad,
               const uint8_t *in, uint8_t *out, const uint8_t *tag_in, uint8_t *tag_out) {
    if (!is_tag_length(whole->tag_bytes)) return SLICECRYPT_ERROR_TAG_LENGTH;  // before any plaintext is out
    if (!tag_in && !tag_out) return SLICECRYPT_ERROR_ARGUMENT;
    return message(aes, SLICECRYPT_MODE_GCM, direction, whole, aad, in, out, tag_in, tag_out);
}

int slicecrypt_gcm_encrypt(slicecrypt *aes, const uint8_t *nonce, size_t nonce_bytes, const uint8_t *aad,
                           size_t aad_bytes, const uint8_t *in, uint8_t *out, size_t bytes, uint8_t *tag,
                           size_t tag_bytes) {
    slicecrypt_packet whole = {nonce, nonce_bytes, aad_bytes, bytes, tag_bytes, 0};
    return gcm_message(aes, SLICECRYPT_ENCRYPT, &whole, aad, in, out, NULL, tag);
}

int slicecrypt_gcm_decrypt(slicecrypt *aes, const uint8_t *nonce, size_t nonce_bytes, const uint8_t *aad,
                           size_t aad_bytes, const uint8_t *in, uint8_t *out, size_t bytes, const uint8_t *tag,
                           size_t tag_bytes) {
    slicecrypt_packet whole = {nonce, nonce_bytes, aad_bytes, bytes, tag_bytes, 0};
    return gcm_message(aes, SLICECRYPT_DECRYPT, &whole, aad, in, out, tag, NULL);
}

static int xts_sector(slicecrypt *aes, slicecrypt_direction direction, const uint8_t *tweak, const uint8_t *in, uint8_t *out,
               size_t bytes) {
    slicecrypt_packet whole;  // not by an initializer, whose zeros may become a call of memset
    whole.iv = tweak;
    whole.text_bytes = bytes;
    whole.nonce_bytes = whole.aad_bytes = whole.tag_bytes = 0;
    if (bytes > MOST_SECTOR) return SLICECRYPT_ERROR_ARGUMENT;
    return message(aes, SLICECRYPT_MODE_XTS, direction, &whole, NULL, in, out, NULL, NULL);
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
    switch (error) {
        case 0: return "no error";
        case SLICECRYPT_ERROR_NO_DEVICE: return "there is no slicecrypt peripheral at this address";
        case SLICECRYPT_ERROR_NEWER_DEVICE: return "the peripheral is newer than this driver";
        case SLICECRYPT_ERROR_ARGUMENT:
            return "a pointer is NULL, or the key, a length or the call does not fit the mode";
#define MESSAGE(code, text) \
    case code: return text;
        SLICECRYPT_FOR_EACH_ERROR(MESSAGE)
        SLICECRYPT_FOR_EACH_PACKET_ERROR(MESSAGE)
#undef MESSAGE
        default: return "unknown error";
    }
}
