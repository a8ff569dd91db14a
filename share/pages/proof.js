// The proof of work that joining asks of a guest: a number N such that the SHA-256 of
// "CHALLENGE.N" starts with so many zero bits. The browser's own digest answers by a promise, which
// costs far more than the hash, so the one block is hashed here.

const SLICE_MS = 12;
const TRIES_BETWEEN_LOOKS = 512;

const primes = [];
for (let n = 2; primes.length < 64; n++) {
  if (primes.every((prime) => n % prime)) primes.push(n);
}
const fraction = (root) => (root % 1) * 2 ** 32;
const START = Int32Array.from(primes.slice(0, 8), (prime) => fraction(Math.sqrt(prime)));
const ROUNDS = Int32Array.from(primes, (prime) => fraction(Math.cbrt(prime)));
const words = new Int32Array(64);

const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

// The first 32 bits of the SHA-256 of up to 55 ASCII characters.
function hashHead(text) {
  words.fill(0, 0, 15);
  for (let i = 0; i <= text.length; i++) {
    words[i >> 2] |= (i < text.length ? text.charCodeAt(i) : 0x80) << (24 - 8 * (i & 3));
  }
  words[15] = text.length * 8;
  for (let i = 16; i < 64; i++) {
    const x = words[i - 15], y = words[i - 2];
    words[i] = words[i - 16] + (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) +
      words[i - 7] + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
  }
  let a = START[0], b = START[1], c = START[2], d = START[3];
  let e = START[4], f = START[5], g = START[6], h = START[7];
  for (let i = 0; i < 64; i++) {
    const first = (h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) +
      ROUNDS[i] + words[i]) | 0;
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    h = g; g = f; f = e; e = (d + first) | 0;
    d = c; c = b; b = a; a = (first + second) | 0;
  }
  return (a + START[0]) | 0;
}

// Lets the page draw and take input. A timer would be slowed to one a second in a hidden tab.
function breathe() {
  return new Promise((resolve) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => {
      channel.port1.close();
      resolve();
    };
    channel.port2.postMessage(null);
  });
}

// Takes the body of a "proof_needed" refusal, and resolves to the text to send as "proof".
export async function solveProof({ challenge, bits }) {
  for (let n = 0; ; await breathe()) {
    for (const until = performance.now() + SLICE_MS; performance.now() < until;) {
      for (const last = n + TRIES_BETWEEN_LOOKS; n < last; n++) {
        const proof = `${challenge}.${n}`;
        if (Math.clz32(hashHead(proof)) >= bits) return proof;
      }
    }
  }
}
