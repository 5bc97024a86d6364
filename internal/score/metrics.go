package score

import (
	"fmt"
	"maps"
	"slices"
)

// Counts compares what was reported with a key.
type Counts struct {
	True   int `json:"true"`
	Missed int `json:"missed"`
	False  int `json:"false"`
}

// Figures are shares, from 0 to 1. A share of nothing is 0.
type Figures struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// Figures returns the shares that follow from the counts.
func (c Counts) Figures() Figures {
	return Figures{share(c.True, c.True+c.False), share(c.True, c.True+c.Missed), share(2*c.True, 2*c.True+c.False+c.Missed)}
}

func (c Counts) plus(d Counts) Counts {
	return Counts{c.True + d.True, c.Missed + d.Missed, c.False + d.False}
}

func (f Figures) plus(g Figures, weight float64) Figures {
	return Figures{f.Precision + weight*g.Precision, f.Recall + weight*g.Recall, f.F1 + weight*g.F1}
}

func share(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}

func percent(share float64) string { return fmt.Sprintf("%.1f", 100*share) }

// NoClass is the prediction of a model that saw no weakness, or gave no answer.
const NoClass = "none"

// Confusion counts files by their true class, and then by the predicted one.
type Confusion map[string]map[string]int

func (c Confusion) add(truth, predicted string) {
	if c[truth] == nil {
		c[truth] = map[string]int{}
	}
	c[truth][predicted]++
}

// byClass counts NoClass as a miss of the true class, and as nobody's false alarm.
func (c Confusion) byClass() map[string]Counts {
	counts := map[string]Counts{}
	for truth, predictions := range c {
		for predicted, files := range predictions {
			if predicted == truth {
				counts[truth] = counts[truth].plus(Counts{True: files})
				continue
			}
			counts[truth] = counts[truth].plus(Counts{Missed: files})
			if predicted != NoClass {
				counts[predicted] = counts[predicted].plus(Counts{False: files})
			}
		}
	}
	return counts
}

// Averages returns the figures over all files, their mean over the classes that are true of a file
// or were predicted, and that mean weighted by each class's true files.
func (c Confusion) Averages() (micro, macro, weighted Figures) {
	counts, total := c.byClass(), Counts{}
	for _, class := range counts {
		total = total.plus(class)
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		class := counts[name]
		macro = macro.plus(class.Figures(), share(1, len(counts)))
		weighted = weighted.plus(class.Figures(), share(class.True+class.Missed, total.True+total.Missed))
	}
	return total.Figures(), macro, weighted
}

func (c Confusion) table(title string) *table {
	predicted := map[string]int{}
	for _, predictions := range c {
		maps.Copy(predicted, predictions)
	}
	columns := slices.Sorted(maps.Keys(predicted))
	t := newTable(title, append([]string{"true class"}, columns...)...)
	for _, truth := range slices.Sorted(maps.Keys(c)) {
		cells := []any{truth}
		for _, column := range columns {
			cells = append(cells, c[truth][column])
		}
		t.add(cells...)
	}
	return t
}
