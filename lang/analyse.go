package lang

import (
	"cmp"
	"errors"
	"math/big"
	"slices"
	"strings"

	"github.com/conteur/conteur/lang/internal/compile"
	"github.com/conteur/conteur/lang/internal/eval"
	"github.com/conteur/conteur/lang/internal/odds"
	"github.com/conteur/conteur/lang/internal/value"
	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/dice"
	"github.com/conteur/conteur/rules/dist"
	"github.com/conteur/conteur/rules/msg"
)

// maxTables bounds a sweep, of which every table has a budget of its own.
const maxTables = 1000

// Analyse implements eval.Host.
func (r *run) Analyse(study *compile.Study, operands []value.Value) (holds bool, found msg.Text, err error) {
	switch study.Kind {
	case compile.Advise:
		err = r.advise(study, operands)
	case compile.Chance:
		return r.chance(study, operands[2:])
	default:
		err = r.tabulate(study, operands[0], operands[1], operands[2:])
	}
	return holds, found, err
}

func (r *run) question(subject compile.Subject, locals []value.Value, swept value.Value) *eval.Question {
	if swept.Kind() != value.Nothing {
		locals = append(slices.Clip(locals), swept)
	}
	return &eval.Question{
		Program: r.program, Fn: r.program.Functions[subject.Function], Args: locals,
		World: r.machine.World, Limits: r.options.Limits.running(),
	}
}

// sampler gives each simulation its own dice, and leaves the session's alone.
func (r *run) sampler() eval.Sampler {
	if r.seed == nil {
		r.seed = dice.NewRandom()
	}
	r.studies++
	return eval.Sampler{Seed: r.seed, Family: r.studies, Progress: r.options.Progress}
}

func (r *run) tabulate(study *compile.Study, trials, sweep value.Value, locals []value.Value) error {
	points, err := r.checkStudy(study, trials, sweep)
	if err != nil {
		return err
	}
	report := newResult(result.Analysed, r.statement.Source, study.Stmt)
	report.Sweep, report.Subjects = study.Sweep, len(study.Subjects)
	for _, point := range points {
		for _, subject := range study.Subjects {
			var table result.Odds
			if q := r.question(subject, locals, point); study.Kind == compile.Sim {
				table, err = odds.Sample(r.ctx, q, trials.Int(), r.sampler())
			} else {
				table, err = odds.Of(r.ctx, q, r.options.Limits.OddsWork, r.sampler())
			}
			table.Source, table.At = subject.Source, result.Value(point)
			if err == nil || table.Interrupted && study.Kind == compile.Sim {
				report.Odds = append(report.Odds, table)
			}
			if err == nil && weigh(report) > r.options.Limits.Memory && len(report.Odds) > 1 {
				err = msg.Fail(msg.Limit, "these tables together pass the limit on memory", "ces tableaux réunis dépassent la limite de mémoire")
			}
			if err != nil && r.ctx.Err() != nil && len(report.Odds) > 0 {
				err = cmp.Or(r.emit(report), r.ctx.Err()) // what was done so far is still worth showing
			}
			if err != nil {
				return r.statement.Source.Fail(subject.At, err)
			}
		}
	}
	return r.emit(report)
}

// checkStudy checks the trials and the sweep, and returns the sweep's values.
func (r *run) checkStudy(study *compile.Study, trials, sweep value.Value) ([]value.Value, error) {
	if study.Kind == compile.Sim {
		switch n, err := trials.Number(); {
		case err != nil:
			return nil, err
		case n < 1:
			return nil, msg.Fail(msg.Value, "sim needs at least one trial, not %d", "sim demande au moins un essai, pas %d", n)
		case n > r.options.Limits.Trials:
			return nil, msg.Fail(msg.Limit, "this passes the limit of %s trials", "ceci dépasse la limite de %s essais", msg.Grouped(r.options.Limits.Trials))
		}
	}
	if study.Sweep == "" {
		return []value.Value{{}}, nil
	}
	points, err := sweep.Items()
	switch {
	case err != nil:
	case len(points) == 0:
		err = msg.Fail(msg.Value, "%s has no value to go through", "%s n'a aucune valeur à parcourir", study.Sweep)
	case len(points)*len(study.Subjects) > maxTables:
		err = msg.Fail(msg.Limit, "this passes the limit of %s tables in one sweep", "ceci dépasse la limite de %s tableaux par balayage", msg.Grouped(maxTables))
	}
	return points, err
}

func (r *run) advise(study *compile.Study, operands []value.Value) error {
	var args rules.Args
	if err := study.Test.Bind(&args, operands); err != nil {
		return err
	}
	advice, err := odds.Advise(r.ctx, study.Test.Game, args, r.machine.House, r.options.Limits.OddsWork)
	if err != nil {
		return overBudget(err)
	}
	report := newResult(result.Advised, r.statement.Source, study.Stmt)
	report.Advice = advice
	return r.emit(report)
}

func overBudget(err error) error {
	if !errors.Is(err, dist.ErrBudget) {
		return err
	}
	return msg.Fail(msg.Limit, "the exact chance passes the limit on work for odds", "la probabilité exacte dépasse la limite de calcul d'odds").
		Advise("odds or sim can estimate it", "odds ou sim peuvent l'estimer")
}

// chance compares two chances. Where a tail was cut, they count as equal unless
// they differ by more than was left out.
func (r *run) chance(study *compile.Study, locals []value.Value) (holds bool, found msg.Text, err error) {
	var sides [2]*big.Rat
	var said []msg.Text
	omitted := 0.0
	for i, subject := range study.Subjects {
		if sides[i] = subject.Percent; sides[i] != nil {
			continue
		}
		table, err := odds.Exact(r.ctx, r.question(subject, locals, value.Value{}), r.options.Limits.OddsWork)
		if err == nil && table.Success == nil {
			err = msg.Fail(msg.Type, "chance needs something that is true or false, or a test that succeeds or fails", "chance attend une condition, ou un test qui réussit ou échoue").
				Advise("compare it, with spaces: chance(3d6 >= 10)", "comparez-le, avec des espaces : chance(3d6 >= 10)")
		}
		if err != nil {
			return false, found, r.statement.Source.Fail(subject.At, overBudget(err))
		}
		sides[i], omitted = new(big.Rat).SetFrac(table.Success, table.Total), omitted+table.Omitted
		said = append(said, describeChance(sides[i], table.Exact()))
	}
	order := sides[0].Cmp(sides[1])
	if gap, _ := new(big.Rat).Sub(sides[0], sides[1]).Float64(); omitted > 0 && max(gap, -gap) <= omitted*1.001 {
		order = 0
	}
	return compile.Accepts(study.Accepts, order), msg.Join(said, ", "), nil
}

func describeChance(chance *big.Rat, exact bool) msg.Text {
	percent := new(big.Rat).Mul(chance, big.NewRat(100, 1)).FloatString(4)
	percent = strings.TrimSuffix(strings.TrimRight(percent, "0"), ".")
	said := msg.Text{EN: percent + "%", FR: strings.Replace(percent, ".", ",", 1) + " %"}
	if fraction := chance.String(); exact && len(fraction) <= 200 {
		return msg.New("the chance is %s, or %s", "la probabilité est de %s, soit %s", fraction, said)
	}
	return msg.New("the chance is about %s", "la probabilité est d'environ %s", said)
}
