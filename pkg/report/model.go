package report

// Opinion is a language model's second opinion. It never changes a verdict.
type Opinion struct {
	// Upheld is true for "true violation" and false for "false positive".
	Upheld bool   `json:"upheld"`
	Reason string `json:"reason"`
	// BlockedAt is the line that a dismissal cites.
	BlockedAt *Location `json:"blocked_at,omitempty"`
	Model     string    `json:"model"`
	Strategy  string    `json:"strategy"`
	Votes     int       `json:"votes"`
	Agreeing  int       `json:"agreeing"`
}

// Narrative is a language model's telling of a proof.
type Narrative struct {
	Story  string `json:"story"`
	Remedy string `json:"remedy"`
	Model  string `json:"model"`
}

// ModelUse is what a language model did for a report, and what it cost.
type ModelUse struct {
	Name             string  `json:"name"`
	PromptTokens     int     `json:"prompt_tokens"`
	CompletionTokens int     `json:"completion_tokens"`
	CostUSD          float64 `json:"cost_usd"`
	// Unpriced is set if CostUSD leaves out tokens whose price is not known.
	Unpriced bool `json:"unpriced,omitempty"`
	// Skipped says what the model did not do, and why.
	Skipped []string `json:"skipped,omitempty"`
}
