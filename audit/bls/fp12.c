#include "audit/bls/fp12.h"

#include <pthread.h>

/* A product before w^6 is replaced by xi. */
typedef struct {
    Fp2 term[2 * FP12_TERMS];
} Product;

static void accumulate(Product *product, int power, Fp2 value) {
    product->term[power] = fp2_add(product->term[power], value);
}

static Fp12 reduce(const Product *product) {
    Fp12 result;
    for (int i = 0; i < FP12_TERMS; i++)
        result.term[i] = fp2_add(product->term[i], fp2_mul_xi(product->term[i + FP12_TERMS]));
    return result;
}

Fp12 fp12_one(void) {
    return (Fp12){.term[0] = fp2_one()};
}

bool fp12_equal(Fp12 a, Fp12 b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

Fp12 fp12_mul(Fp12 a, Fp12 b) {
    Product product = {0};
    for (int j = 0; j < FP12_TERMS; j++) {
        if (fp2_is_zero(b.term[j]))
            continue;
        for (int i = 0; i < FP12_TERMS; i++)
            accumulate(&product, i + j, fp2_mul(a.term[i], b.term[j]));
    }
    return reduce(&product);
}

Fp12 fp12_square(Fp12 a) {
    Product product = {0};
    for (int i = 0; i < FP12_TERMS; i++) {
        Fp2 twice = fp2_double(a.term[i]);
        accumulate(&product, 2 * i, fp2_square(a.term[i]));
        for (int j = i + 1; j < FP12_TERMS; j++)
            accumulate(&product, i + j, fp2_mul(twice, a.term[j]));
    }
    return reduce(&product);
}

/* w^(p - 1) = xi^((p - 1) / 6). It is computed, so that there is no constant to trust. */
static Fp2 frobenius_factor;

static void compute_frobenius_factor(void) {
    frobenius_factor = fp2_power(fp2_mul_xi(fp2_one()), fp_modulus_over(6));
}

Fp12 fp12_frobenius(Fp12 a) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compute_frobenius_factor);
    Fp2 factor = fp2_one();
    for (int i = 0; i < FP12_TERMS; i++) {
        a.term[i] = fp2_mul(fp2_conjugate(a.term[i]), factor);
        factor = fp2_mul(factor, frobenius_factor);
    }
    return a;
}

Fp12 fp12_conjugate(Fp12 a) {
    for (int i = 1; i < FP12_TERMS; i += 2)
        a.term[i] = fp2_neg(a.term[i]);
    return a;
}

/* The product of a and its five conjugates over Fp2 lies in Fp2, where it can be inverted. */
Fp12 fp12_invert(Fp12 a) {
    Fp12 conjugate = a;
    Fp12 others = fp12_one();
    for (int i = 1; i < FP12_TERMS; i++) {
        conjugate = fp12_frobenius(fp12_frobenius(conjugate));
        others = fp12_mul(others, conjugate);
    }
    Fp2 norm = fp12_mul(a, others).term[0];
    return fp12_mul(others, (Fp12){.term[0] = fp2_invert(norm)});
}
