package builtin

import (
	"math"
	"slices"
	"strings"

	"github.com/cockroachdb/apd/v3"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

const takeStandardStatistics = all &^ (tsql | mariadb | db2)

var _ = define(&Function{
	Names: Names{
		"VAR_POP": takeStandardStatistics, "VAR_SAMP": takeStandardStatistics, "VARIANCE": takeStandardStatistics,
		"STDDEV_POP": takeStandardStatistics, "STDDEV_SAMP": takeStandardStatistics, "STDDEV": takeStandardStatistics,
		"STD": dialect.MySQL | spark, "VAR": tsql, "VARP": tsql, "STDEV": tsql, "STDEVP": tsql,
	},
	Kind:      Aggregate,
	Signature: "(value number) float",
	Bind: func(c *Call) *plan.Expr {
		t, isExact := value.FloatType, c.summand().Type.Kind != types.Float
		if isExact && c.Follows(postgres|oracle) {
			t = value.DecimalType
		}
		c.giveUpIf(isExact && c.Follows(snowflake) && strings.HasPrefix(c.Name, "VAR")) // it has a scale that we do not know
		return c.apply(c.function, t, c.Coerce(c.summand(), t))
	},
	Fold: func(c *Context, rows [][]value.Value) value.Value {
		isUnmarked := !strings.Contains(c.Name, "_")
		divisor := len(rows) - 1
		if strings.HasSuffix(c.Name, "POP") || c.Follows(tsql) && strings.HasSuffix(c.Name, "P") || isUnmarked && c.Follows(mysql) {
			divisor++
		}
		if divisor == 0 && isUnmarked && c.Follows(oracle) {
			divisor++
		}
		switch {
		case divisor == 0:
			return value.Null
		case c.Type.Kind == types.Decimal:
			return c.exactSpread(firstColumn(rows), divisor)
		}
		variance := c.deviations(rows, 0, 0) / float64(divisor)
		if strings.HasPrefix(c.Name, "STD") {
			return c.AnyFloat(math.Sqrt(variance))
		}
		return c.AnyFloat(variance)
	},
})

func (c *Context) exactSpread(numbers []value.Value, divisor int) value.Value {
	if at := slices.IndexFunc(numbers, func(number value.Value) bool { return !number.IsFinite() }); at >= 0 {
		return c.NonFinite(math.NaN(), types.Decimal)
	}
	compute := func(operator byte, a, b value.Value) value.Value { return c.Compute(operator, a, b, value.DecimalType) }
	zero := value.Decimal(apd.New(0, 0))
	count, sum, squares := value.Int(len(numbers)), zero, zero
	for _, number := range numbers {
		sum, squares = compute('+', sum, number), compute('+', squares, compute('*', number, number))
	}
	spread := compute('-', compute('*', count, squares), compute('*', sum, sum))
	if spread.Decimal().Sign() <= 0 {
		return zero
	}
	variance := compute('/', spread, value.Int(len(numbers)*divisor))
	if !strings.HasPrefix(c.Name, "STD") {
		return variance
	}
	const oracleDigits, spareDigits = 39, 40
	digits, scale := uint32(oracleDigits), -int(variance.Decimal().Exponent)
	if c.Follows(postgres) {
		digits = uint32(variance.Decimal().NumDigits()) + uint32(max(scale, 0)) + spareDigits
	}
	root := new(apd.Decimal)
	_, err := apd.BaseContext.WithPrecision(digits).Sqrt(root, variance.Decimal())
	c.giveUpIf(err != nil)
	if c.Follows(postgres) {
		root = value.Rescale(root, scale, apd.RoundHalfUp)
	}
	return value.Decimal(root)
}

// deviations sums the products of two columns' distances from their means. The steps are the target's own, where
// we know them, so that the last digit is too.
func (c *Context) deviations(rows [][]value.Value, first, second int) float64 {
	var total, sumX, sumY, meanX, meanY float64
	for i, row := range rows {
		x, y, count := row[first].Real(), row[second].Real(), float64(i+1)
		switch {
		case !row[first].IsFinite() || !row[second].IsFinite():
			return math.NaN()
		case !c.Follows(postgres):
			distance := x - meanX
			meanX, meanY = meanX+distance/count, meanY+(y-meanY)/count
			total += float64(distance * (y - meanY))
			continue
		}
		sumX, sumY = sumX+x, sumY+y
		product := (float64(x*count) - sumX) * (float64(y*count) - sumY)
		switch {
		case i > 0 && len(row) == 1:
			total += product / (count * (count - 1))
		case i > 0:
			total += float64(product * (1 / (count * (count - 1))))
		}
	}
	c.giveUpIf(math.IsInf(total, 0) || math.IsNaN(total))
	return total
}

func runningMean(rows [][]value.Value, column int) (mean float64) {
	for i, row := range rows {
		mean += (row[column].Real() - mean) / float64(i+1)
	}
	return mean
}

const takeRegression = postgres | snowflake | spark

var _ = define(&Function{
	Names: Names{
		"CORR": takeRegression | bigquery, "COVAR_POP": takeRegression | bigquery, "COVAR_SAMP": takeRegression | bigquery,
		"REGR_SLOPE": takeRegression, "REGR_INTERCEPT": takeRegression, "REGR_R2": takeRegression, "REGR_AVGX": postgres,
		"REGR_AVGY": postgres, "REGR_SXX": takeRegression, "REGR_SYY": takeRegression, "REGR_SXY": takeRegression,
	},
	Kind:      Aggregate,
	Signature: "(y float, x float) float",
	Fold: func(c *Context, rows [][]value.Value) value.Value {
		rows = slices.DeleteFunc(slices.Clone(rows), hasNull)
		count := float64(len(rows))
		if count == 0 || count == 1 && c.Name == "COVAR_SAMP" {
			return value.Null
		}
		xx, yy, xy := c.deviations(rows, 1, 1), c.deviations(rows, 0, 0), c.deviations(rows, 1, 0)
		if c.Follows(spark) && !dialect.Listed("REGR_SLOPE REGR_INTERCEPT", c.Name) {
			xy = c.deviations(rows, 0, 1)
		}
		var sumX, sumY float64
		for _, row := range rows {
			sumY, sumX = sumY+row[0].Real(), sumX+row[1].Real()
		}
		if xx == 0 && dialect.Listed("CORR REGR_SLOPE REGR_INTERCEPT REGR_R2", c.Name) || yy == 0 && c.Name == "CORR" {
			c.giveUpIf(!c.Follows(postgres))
			return value.Null
		}
		if yy == 0 && c.Name == "REGR_R2" {
			return value.Float(1)
		}
		switch correlation := xy / math.Sqrt(xx*yy); {
		case c.Follows(spark) && c.Name == "REGR_R2":
			return c.AnyFloat(correlation * correlation)
		case c.Follows(spark) && c.Name == "REGR_INTERCEPT":
			return c.AnyFloat(runningMean(rows, 0) - float64(xy/xx*runningMean(rows, 1)))
		}
		return c.AnyFloat(map[string]float64{
			"CORR": xy / math.Sqrt(xx*yy), "COVAR_POP": xy / count, "COVAR_SAMP": xy / (count - 1),
			"REGR_SLOPE": xy / xx, "REGR_INTERCEPT": (sumY - sumX*xy/xx) / count, "REGR_R2": xy * xy / (xx * yy),
			"REGR_AVGX": sumX / count, "REGR_AVGY": sumY / count, "REGR_SXX": xx, "REGR_SYY": yy, "REGR_SXY": xy,
		}[c.Name])
	},
})

var _ = define(&Function{
	Names:     Names{"REGR_COUNT": takeRegression | oracle},
	Kind:      Aggregate,
	Signature: "(y number, x number) bigint",
	Bind: func(c *Call) *plan.Expr {
		paired := func(x *plan.Expr) *plan.Expr { return c.If(c.IsNull(c.Args[0]), plan.Null, x) }
		if c.Follows(postgres) { // which computes x although y is NULL
			return c.apply(count, value.BigintType, c.Let(c.Args[1], paired))
		}
		return c.apply(count, value.BigintType, paired(c.Args[1]))
	},
})
