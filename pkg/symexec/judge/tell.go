package judge

import (
	"strings"

	"symexplainer/pkg/semantic"
	"symexplainer/pkg/solidity/abi"
	"symexplainer/pkg/symexec/machine"
)

// Tell returns the case's story. Word puts a value of a type into words; declared is its ABI type
// where that is known.
func (s *Scene) Tell(word func(v machine.Value, t semantic.Type, declared *abi.Type) string) string {
	var story strings.Builder
	plural := "s"
	for _, part := range s.Case.Story {
		if part.Expr == nil {
			story.WriteString(strings.ReplaceAll(part.Text, "(s)", plural))
			continue
		}
		var declared *abi.Type
		if ref, isRef := part.Expr.(*semantic.Ref); isRef {
			declared = ref.Variable.ABI
		}
		told := word(s.eval(part.Expr, s.after()).Value, part.Expr.Info().Type, declared)
		if plural = "s"; told == "1" {
			plural = ""
		}
		story.WriteString(told)
	}
	return story.String()
}
