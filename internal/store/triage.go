package store

import (
	"context"
	"time"

	"github.com/google/uuid"
)

// Untriaged is the triage state of a finding on which nobody has decided.
const Untriaged = "open"

// Decision is one entry in a finding's triage history.
type Decision struct {
	State   string `json:"state"`
	Comment string `json:"comment"`
	// KeyID and KeyName say who decided.
	KeyID     uuid.UUID `json:"key_id"`
	KeyName   string    `json:"key_name"`
	CreatedAt time.Time `json:"created_at"`
}

// Triage records the caller's decision on a finding, and so on the same fault in other scans.
func (s *Store) Triage(ctx context.Context, caller *Caller, finding uuid.UUID, state, comment string) error {
	_, err := value[uuid.UUID](ctx, s.Pool, `
		with decided as (
			insert into triage select $1, triage_key, $3 from findings f join finding_kinds k on k.id = kind_id
			where f.id = $2 and k.org_id in (0, $1::bigint)
			on conflict (org_id, triage_key) do update set state = excluded.state returning *)
		insert into triage_history (id, org_id, triage_key, state, comment, key_id)
		select $4, org_id, triage_key, state, $5, $6 from decided returning id`,
		caller.ID, finding, state, newID(), storable(comment), caller.KeyID)
	return err
}

func (s *Store) history(ctx context.Context, org OrgID, finding uuid.UUID) ([]Decision, error) {
	return all[Decision](ctx, s.Pool, `
		select state, comment, key_id, k.name as key_name, h.created_at from triage_history h join api_keys k on k.id = key_id
		where h.org_id = $1 and triage_key = (select triage_key from findings where id = $2) order by h.id`, org, finding)
}
