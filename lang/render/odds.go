package render

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/conteur/conteur/lang/internal/words"
	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules/msg"
)

// z95 is how many standard errors a 95% interval reaches on each side.
const z95 = 1.959964

func (p *page) title(r *result.Result) {
	if !p.Quiet {
		p.paint(bold, words.Clip(r.Source, maxSource))
		p.sign("\n")
	}
}

func (p *page) analysis(r *result.Result) {
	p.title(r)
	alike := !slices.ContainsFunc(r.Odds, func(o result.Odds) bool { return o.Numeric != r.Odds[0].Numeric })
	switch {
	case r.Sweep != "":
		p.sweep(r)
	case len(r.Odds) == 1:
		p.histogram(r.Odds[0])
	case alike:
		p.comparison(r.Odds)
	default:
		for _, odds := range r.Odds {
			p.note(msg.Same(odds.Source))
			p.histogram(odds)
		}
	}
}

// chances returns the chance of each bin in one table, and of that bin or higher.
func chances(bins []bin, t int, odds *result.Odds) (each, atLeast []chance) {
	each, atLeast = make([]chance, len(bins)), make([]chance, len(bins))
	above := new(big.Int).Set(odds.Total) // counting down leaves a cut tail at the top
	for i := range bins {
		each[i], atLeast[i] = chanceOf(&bins[i].weights[t], odds.Total), chanceOf(above, odds.Total)
		above.Sub(above, &bins[i].weights[t])
	}
	return each, atLeast
}

func (p *page) percents(heading string, chances []chance) *column {
	c := &column{heading: heading}
	for _, chance := range chances {
		if chance.none {
			c.cells = append(c.cells, "-")
		} else {
			c.cells = append(c.cells, p.percent(chance))
		}
	}
	return c
}

func (p *page) names(bins []bin, numeric bool) *column {
	c := &column{heading: p.in(msg.New("value", "valeur")), left: !numeric}
	for _, b := range bins {
		c.cells = append(c.cells, b.name)
	}
	return c
}

func tallest(chances []chance) (share float64) {
	for _, c := range chances {
		share = max(share, c.share)
	}
	return share
}

func bars(chances []chance, tallest float64) []float64 {
	shares := make([]float64, len(chances))
	for i, c := range chances {
		shares[i] = steady(c.share / tallest)
	}
	return shares
}

func (p *page) histogram(odds result.Odds) {
	bins := p.bins([]result.Odds{odds})
	each, atLeast := chances(bins, 0, &odds)
	table := []*column{p.names(bins, odds.Numeric)}
	if len(bins) > 0 && bins[0].label != "" {
		labels := &column{left: true, optional: true}
		for _, b := range bins {
			labels.cells = append(labels.cells, b.label)
		}
		table = append(table, labels)
	}
	table = append(table, p.percents(p.in(msg.New("chance", "probabilité")), each))
	if odds.Trials > 0 {
		table = append(table, p.intervals(each, odds.Trials))
	}
	if odds.Numeric {
		table = append(table, p.percents(p.in(msg.New("at least", "au moins")), atLeast))
		table[len(table)-1].optional = true
	}
	table[len(table)-1].bars = bars(each, tallest(each))
	p.table(table)

	var summary []msg.Text
	if odds.Numeric {
		summary = append(summary, msg.New("mean %s", "moyenne %s", p.mean(&odds)), msg.New("deviation %s", "écart type %s", p.decimal(odds.Deviation)))
	}
	if odds.Success != nil && odds.Numeric {
		summary = append(summary, msg.New("success %s", "réussite %s", p.success(&odds)))
	}
	p.note(append(summary, p.method(&odds))...)
}

// wilson is the 95% score interval, which stays sound near 0 and 1.
func wilson(share float64, trials int64) (low, high float64) {
	n := float64(trials)
	middle, scale := share+z95*z95/(2*n), 1+z95*z95/n
	reach := z95 * math.Sqrt(share*(1-share)/n+z95*z95/(4*n*n))
	return max(0, (middle-reach)/scale), min(1, (middle+reach)/scale)
}

func (p *page) intervals(chances []chance, trials int64) *column {
	c := &column{heading: p.in(msg.New("95% interval", "intervalle à 95 %"))}
	for _, chance := range chances {
		low, high := wilson(chance.share, trials)
		c.cells = append(c.cells, p.decimal(100*low)+"–"+p.decimal(100*high)+p.in(msg.New("%", " %")))
	}
	return c
}

func (p *page) mean(odds *result.Odds) string {
	switch {
	case !odds.Numeric:
		return ""
	case odds.Trials < 2:
		return p.decimal(odds.Mean)
	}
	return p.decimal(odds.Mean) + " ±" + p.decimal(math.Ceil(steady(100*z95*odds.Deviation/math.Sqrt(float64(odds.Trials-1))))/100)
}

func (p *page) deviation(odds *result.Odds) string {
	if !odds.Numeric {
		return ""
	}
	return p.decimal(odds.Deviation)
}

func (p *page) success(odds *result.Odds) string {
	if odds.Success == nil {
		return ""
	}
	c := chanceOf(odds.Success, odds.Total)
	if odds.Trials == 0 {
		return p.percent(c)
	}
	return p.percent(c) + p.margin(c, odds.Trials)
}

func (p *page) margin(c chance, trials int64) string {
	low, high := wilson(c.share, trials)
	return " ±" + p.decimal(math.Ceil(steady(1e4*max(high-c.share, c.share-low)))/100)
}

// method says how the figures were found.
func (p *page) method(odds *result.Odds) msg.Text {
	trials := msg.New("%s trials", "%s essais", msg.Grouped(odds.Trials))
	if odds.Trials == 1 {
		trials = msg.New("1 trial", "1 essai")
	}
	switch {
	case odds.Estimated:
		return msg.New("estimate from %s, with 95%% intervals: the full calculation passes the limit on work",
			"estimation sur %s, intervalles à 95 %% : le calcul complet dépasse la limite de travail", trials)
	case odds.Interrupted:
		return msg.New("interrupted after %s, with 95%% intervals", "interrompu après %s, intervalles à 95 %%", trials)
	case odds.Trials > 0:
		return msg.New("%s, with 95%% intervals", "%s, intervalles à 95 %%", trials)
	case odds.Omitted > 0:
		left := strconv.FormatFloat(steady(odds.Omitted), 'e', 1, 64)
		return msg.New("an endless tail was cut: a chance of %s is left out", "les cas extrêmes, sans fin, sont omis : leur probabilité est de %s", msg.Text{EN: left, FR: strings.Replace(left, ".", ",", 1)})
	}
	return msg.New("exact", "calcul exact")
}

// methods notes how several tables were found, naming them if they differ.
func (p *page) methods(tables []result.Odds, name func(int) string) {
	notes := make([]msg.Text, len(tables))
	for i := range tables {
		notes[i] = p.method(&tables[i])
	}
	if len(slices.Compact(slices.Clone(notes))) == 1 {
		p.note(notes[0])
		return
	}
	for i, note := range notes {
		if !tables[i].Exact() {
			p.note(msg.New("%s: %s", "%s : %s", name(i), note))
		}
	}
}

// headings names the columns of several subjects: by their source when that is
// short, or else by letters, which it lists.
func (p *page) headings(tables []result.Odds) []string {
	const short = 16
	names := make([]string, len(tables))
	lettered := slices.ContainsFunc(tables, func(o result.Odds) bool { return columns(o.Source) > short })
	for i, odds := range tables {
		if names[i] = words.Printable(odds.Source); lettered {
			names[i] = letter(i)
			p.note(msg.New("%s = %s", "%s = %s", names[i], words.Clip(odds.Source, maxSource)))
		}
	}
	return names
}

func letter(i int) string { return string(rune('A'+i%26)) + strings.Repeat("'", i/26) }

// sideBySide writes groups of columns after a first one, as many at a time as fit.
func (p *page) sideBySide(first *column, groups [][]*column) {
	for len(groups) > 0 {
		table := append([]*column{first}, groups[0]...)
		for groups = groups[1:]; len(groups) > 0 && tableWidth(table)+tableWidth(groups[0]) < p.width(); groups = groups[1:] {
			table = append(table, groups[0]...)
		}
		p.table(table)
		p.when(len(groups) > 0, "\n")
	}
}

func (p *page) comparison(tables []result.Odds) {
	bins, names := p.bins(tables), p.headings(tables)
	first := p.names(bins, tables[0].Numeric)
	type figure struct {
		name msg.Text
		of   func(*result.Odds) string
	}
	var figures []figure
	if tables[0].Numeric {
		figures = []figure{{msg.New("mean", "moyenne"), p.mean}, {msg.New("deviation", "écart type"), p.deviation}}
		if slices.ContainsFunc(tables, func(o result.Odds) bool { return o.Success != nil }) {
			figures = append(figures, figure{msg.New("success", "réussite"), p.success})
		}
	}
	for _, f := range figures {
		first.cells = append(first.cells, p.in(f.name))
	}
	var highest float64
	for t := range tables {
		each, _ := chances(bins, t, &tables[t])
		highest = max(highest, tallest(each))
	}
	groups := make([][]*column, len(tables))
	for t := range tables {
		each, atLeast := chances(bins, t, &tables[t])
		own, above := p.percents(names[t], each), p.percents(p.in(msg.New("at least", "au moins")), atLeast)
		for i := 0; tables[t].Trials > 0 && i < len(each); i++ {
			own.cells[i] = p.percent(each[i]) + p.margin(each[i], tables[t].Trials)
		}
		for _, f := range figures {
			own.cells, above.cells = append(own.cells, f.of(&tables[t])), append(above.cells, "")
		}
		if groups[t] = []*column{own}; tables[t].Numeric {
			groups[t] = append(groups[t], above)
		}
		groups[t][len(groups[t])-1].bars = bars(each, highest)
	}
	p.sideBySide(first, groups)
	p.methods(tables, func(t int) string { return names[t] })
}
