package report

// Proof is a sequence of calls from deployment, as it ran on concrete values. Numbers are
// decimal strings; addresses and bytes are lower-case hex with 0x.
type Proof struct {
	// Token is the address at which the contract runs.
	Token string `json:"token"`
	// BehindProxy means that the constructor's storage is discarded, as behind a proxy.
	BehindProxy bool `json:"behind_proxy,omitempty"`
	// Steps start with the deployment and end with the call that is judged.
	Steps []Step `json:"steps"`
	// Observations are the calls that the rule made to look at the token. None of them leaves a
	// trace. With the last step's outcome they are all that the violation depends on.
	Observations []Observation `json:"observations,omitempty"`
	// Contracts are the outside addresses that must hold code.
	Contracts []string `json:"contracts,omitempty"`
	// Names gives addresses readable names, such as "deployer" and "alice".
	Names map[string]string `json:"names,omitempty"`
	// Notes are what the rule's monitors saw, such as an overflow.
	Notes []Note `json:"notes,omitempty"`
	// Path lists the functions that the last step ran.
	Path []Location `json:"path,omitempty"`
}

// Step is one transaction.
type Step struct {
	Function string `json:"function"`
	// Signature is such as "transfer(address,uint256)".
	Signature string  `json:"signature"`
	Args      []Value `json:"args"`
	// Calldata is the whole input; for the deployment, the encoded constructor arguments.
	Calldata  string   `json:"calldata"`
	Caller    string   `json:"caller"`
	Origin    string   `json:"origin"`
	Value     string   `json:"value"`
	Timestamp string   `json:"timestamp"`
	Block     string   `json:"block"`
	Coinbase  string   `json:"coinbase"`
	Location  Location `json:"location"`
	Outcome   Outcome  `json:"outcome"`
}

// Value is a typed value. Text holds a word or bytes, a string's bytes in hex too; Items holds the
// members of an array or a tuple.
type Value struct {
	Name  string  `json:"name,omitempty"`
	Type  string  `json:"type"`
	Text  string  `json:"text,omitempty"`
	Items []Value `json:"items,omitempty"`
}

// Outcome is what a call did.
type Outcome struct {
	Reverted bool `json:"reverted"`
	// Reason and Location tell of the revert.
	Reason     string        `json:"reason,omitempty"`
	Location   *Location     `json:"location,omitempty"`
	ReturnData string        `json:"return_data,omitempty"`
	Returns    []Value       `json:"returns,omitempty"`
	Events     []Event       `json:"events,omitempty"`
	Calls      []OutsideCall `json:"calls,omitempty"`
}

// Event is a log entry. Name and Args are set where its declaration is known.
type Event struct {
	Name     string   `json:"name,omitempty"`
	Args     []Value  `json:"args,omitempty"`
	Emitter  string   `json:"emitter"`
	Topics   []string `json:"topics"`
	Data     string   `json:"data"`
	Location Location `json:"location"`
}

// OutsideCall is a call to an account whose code is not in the source, with the answer that the
// proof needs. The recovery of a signer is such a call, to address 1.
type OutsideCall struct {
	Target     string   `json:"target"`
	Name       string   `json:"name,omitempty"`
	Calldata   string   `json:"calldata"`
	Value      string   `json:"value"`
	ReadOnly   bool     `json:"read_only,omitempty"`
	Reverted   bool     `json:"reverted,omitempty"`
	ReturnData string   `json:"return_data"`
	Location   Location `json:"location"`
}

// Moment is when an observation is made, relative to the judged call.
type Moment string

// The moments.
const (
	Before Moment = "before"
	During Moment = "during"
	After  Moment = "after"
)

// Observation is a getter's answer, or what another call would have done.
type Observation struct {
	When Moment `json:"when"`
	// Call is, for During, the index in the judged step's outside calls at which it is made.
	Call int `json:"call,omitempty"`
	// Getter is false for a call that could change state.
	Getter bool `json:"getter"`
	Step   Step `json:"step"`
}

// Note is a remark about a place.
type Note struct {
	Text     string    `json:"text"`
	Location *Location `json:"location,omitempty"`
}
