package builtin

import (
	"math"
	"math/big"

	"sqlrehearse/core/fault"
)

// Package math is right to within the last bit, which a result shows. These functions round as the servers' C library does.

const (
	workingBits  = 384
	largestAngle = 1e19
)

func wide(f float64) *big.Float { return new(big.Float).SetPrec(workingBits).SetFloat64(f) }

func narrow(f *big.Float) float64 {
	nearest, _ := f.Float64()
	return nearest
}

// sineAndCosine sums the series of a small part of the angle, and then doubles that.
func sineAndCosine(angle float64) (sine, cosine *big.Float) {
	const halvings, terms = 80, 20
	small := wide(0).SetMantExp(wide(angle), -halvings)
	sine, cosine = wide(0), wide(1)
	term := wide(1)
	for n := 1; n < terms; n++ {
		term.Quo(term.Mul(term, small), wide(float64(n)))
		if n%2 == 1 {
			sine.Add(sine, term)
		} else {
			cosine.Add(cosine, term.Neg(term))
		}
	}
	for range halvings {
		product, square := wide(0).Mul(sine, cosine), wide(0).Mul(sine, sine)
		sine, cosine = product.Add(product, product), wide(0).Sub(wide(1), square.Add(square, square))
	}
	return sine, cosine
}

// ofAngle refines an estimate of a function of an angle.
func ofAngle(estimate func(float64) float64, pick func(sine, cosine *big.Float) *big.Float) func(float64) float64 {
	return func(angle float64) float64 {
		switch {
		case angle == 0 || math.IsInf(angle, 0) || math.IsNaN(angle):
			return estimate(angle)
		case math.Abs(angle) > largestAngle:
			panic(fault.NotEmulated("an angle as large as %g", angle))
		}
		return narrow(pick(sineAndCosine(angle)))
	}
}

var (
	sine    = ofAngle(math.Sin, func(sine, _ *big.Float) *big.Float { return sine })
	cosine  = ofAngle(math.Cos, func(_, cosine *big.Float) *big.Float { return cosine })
	tangent = ofAngle(math.Tan, func(sine, cosine *big.Float) *big.Float { return sine.Quo(sine, cosine) })
)

// angleOf corrects an estimate of the angle of a point by the small angle that is left between them.
func angleOf(estimate float64, y, x *big.Float) float64 {
	if estimate == 0 || y.IsInf() || x.IsInf() {
		return estimate
	}
	sine, cosine := sineAndCosine(estimate)
	across := wide(0).Sub(wide(0).Mul(y, cosine), wide(0).Mul(x, sine))
	along := wide(0).Add(wide(0).Mul(x, cosine), wide(0).Mul(y, sine))
	return narrow(across.Add(across.Quo(across, along), wide(estimate)))
}

func arcTangent(y, x float64) float64 {
	if math.IsNaN(y) || math.IsNaN(x) {
		return math.NaN()
	}
	return angleOf(math.Atan2(y, x), wide(y), wide(x))
}

// otherSide is the root of 1 - x².
func otherSide(x float64) *big.Float {
	return wide(0).Sqrt(wide(0).Sub(wide(1), wide(0).Mul(wide(x), wide(x))))
}

func arcSine(x float64) float64 {
	if math.IsNaN(math.Asin(x)) {
		return math.NaN()
	}
	return angleOf(math.Asin(x), wide(x), otherSide(x))
}

func arcCosine(x float64) float64 {
	if math.IsNaN(math.Acos(x)) {
		return math.NaN()
	}
	return angleOf(math.Acos(x), otherSide(x), wide(x))
}
