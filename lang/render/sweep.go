package render

import (
	"slices"
	"strconv"

	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules/msg"
)

// sweep writes one row for each value of the variable.
func (p *page) sweep(r *result.Result) {
	subjects := min(r.Subjects, len(r.Odds))
	rows := (len(r.Odds) + subjects - 1) / subjects // an interrupted sweep ends anywhere
	first := &column{heading: r.Sweep, left: r.Odds[0].At.Type() != result.Number}
	for row := range rows {
		first.cells = append(first.cells, oneLine(p.valueText(r.Odds[row*subjects].At), 24))
	}
	names := make([]string, subjects)
	for s := 0; s < subjects && subjects > 1; s++ {
		names[s] = letter(s) + " "
		p.note(msg.New("%s= %s", "%s= %s", names[s], oneLine(r.Odds[s].Source, maxSource)))
	}
	groups := make([][]*column, subjects)
	for s := range groups {
		var tables []*result.Odds
		for i := s; i < len(r.Odds); i += subjects {
			tables = append(tables, &r.Odds[i])
		}
		groups[s] = p.sweepColumns(names[s], tables, rows)
	}
	p.sideBySide(first, groups)
	p.methods(r.Odds, func(i int) string { return names[i%subjects] + r.Sweep + " = " + first.cells[i/subjects] })
}

func (p *page) sweepColumns(prefix string, tables []*result.Odds, rows int) (group []*column) {
	add := func(heading msg.Text, of func(*result.Odds) string) {
		c := &column{heading: prefix + p.in(heading), cells: make([]string, rows)}
		for i, odds := range tables {
			c.cells[i] = of(odds)
		}
		if slices.ContainsFunc(c.cells, func(cell string) bool { return cell != "" }) {
			group, prefix = append(group, c), ""
		}
	}
	add(msg.New("mean", "moyenne"), p.mean)
	add(msg.New("deviation", "écart type"), p.deviation)
	add(msg.New("likeliest", "le plus probable"), p.likeliest)
	if tables[0].Numeric {
		add(msg.New("success", "réussite"), p.success)
	} else {
		add(msg.New("chance", "probabilité"), p.success)
	}
	// The bar shows the chance of success, or else the mean.
	shares, largest := make([]float64, len(tables)), 0.0
	for _, odds := range tables {
		largest = max(largest, odds.Mean)
	}
	for i, odds := range tables {
		if odds.Success != nil {
			shares[i] = steady(chanceOf(odds.Success, odds.Total).share)
		} else if odds.Mean > 0 {
			shares[i] = steady(odds.Mean / largest)
		}
	}
	group[len(group)-1].bars = shares
	return group
}

// likeliest sums up odds that have no mean and no chance of success.
func (p *page) likeliest(odds *result.Odds) string {
	if odds.Numeric || odds.Success != nil {
		return ""
	}
	best := slices.MaxFunc(odds.Outcomes, func(a, b result.Outcome) int { return a.Weight.Cmp(b.Weight) })
	return oneLine(p.valueText(best.Value), 24) + " " + p.percent(chanceOf(best.Weight, odds.Total))
}

func (p *page) advice(r *result.Result) {
	p.title(r)
	styles := &column{heading: p.in(msg.New("style", "style")), left: true}
	success := &column{heading: p.in(msg.New("success", "réussite"))}
	margin := &column{heading: p.in(msg.New("margin", "marge"))}
	actions := &column{heading: p.in(msg.New("actions", "actions")), bars: []float64{}}
	for _, advice := range r.Advice {
		style, mean := p.in(advice.Name), p.decimal(advice.Margin)
		if advice.Dice > 0 {
			style += " " + strconv.FormatInt(advice.Dice, 10)
		}
		if mean[0] != '-' {
			mean = "+" + mean
		}
		styles.cells, margin.cells = append(styles.cells, style), append(margin.cells, mean)
		success.cells = append(success.cells, p.percent(chance{advice.Success, advice.Success == 0, advice.Success == 1}))
		actions.cells, actions.bars = append(actions.cells, p.decimal(advice.Actions)), append(actions.bars, advice.Success)
	}
	p.table([]*column{styles, success, margin, actions})
	p.note(msg.New("best first", "du meilleur au moins bon"), msg.New("margin and actions are means", "marge et actions sont des moyennes"), msg.New("exact", "calcul exact"))
}
