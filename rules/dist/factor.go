package dist

import "math/big"

// factor is a polynomial laid out for multiplying by. A die's weights come in
// runs of equal numbers, so (1-x) times its polynomial has few terms: then we
// multiply by that, and divide by (1-x) with a running sum.
type factor struct {
	terms       []term
	differenced bool
}

type term struct {
	power       int
	coefficient *big.Int
}

func newFactor(coefficients []big.Int) factor {
	var plain, differences []term
	zero := new(big.Int)
	previous := zero
	for i := 0; i <= len(coefficients); i++ {
		current := zero
		if i < len(coefficients) {
			current = &coefficients[i]
		}
		if current.Sign() != 0 {
			plain = append(plain, term{i, current})
		}
		if current.Cmp(previous) != 0 {
			differences = append(differences, term{i, new(big.Int).Sub(current, previous)})
		}
		previous = current
	}
	if len(differences)+1 < len(plain) {
		return factor{differences, true}
	}
	return factor{plain, false}
}

// multiply sets product to f times p. The two slices must not overlap, and
// product must have the length of the result.
func (f factor) multiply(b *Budget, product, p []big.Int) error {
	for i := range product {
		product[i].SetInt64(0)
	}
	var scaled big.Int
	for _, t := range f.terms {
		target := product[min(t.power, len(product)):]
		source := p[:min(len(p), len(target))]
		unit := t.coefficient.BitLen() == 1
		for i := range source {
			switch {
			case source[i].Sign() == 0:
			case !unit:
				target[i].Add(&target[i], scaled.Mul(&source[i], t.coefficient))
			case t.coefficient.Sign() > 0:
				target[i].Add(&target[i], &source[i])
			default:
				target[i].Sub(&target[i], &source[i])
			}
		}
		if err := b.ctx.Err(); err != nil {
			return err
		}
	}
	if f.differenced {
		for i := 1; i < len(product); i++ {
			product[i].Add(&product[i], &product[i-1])
		}
	}
	return nil
}
