package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// DefaultOrganisation is the operator's own.
const DefaultOrganisation = "default"

// Role is what a key may do.
type Role string

// The roles.
const (
	Read  Role = "read"
	Write Role = "write"
	Admin Role = "admin"
)

// Roles lists the roles, each of which may do all that those before it may.
func Roles() []Role { return []Role{Read, Write, Admin} }

// Allows reports whether the role includes another.
func (r Role) Allows(other Role) bool {
	return slices.Index(Roles(), r) >= slices.Index(Roles(), other)
}

// Organisation is one customer of the service.
type Organisation struct {
	ID   OrgID  `json:"-"`
	Name string `json:"name"`
	// Operator is true for the one whose admins may start runs.
	Operator   bool `json:"operator"`
	ModelOptIn bool `json:"model_opt_in"`
}

// Caller is who sent a request.
type Caller struct {
	Organisation
	KeyID uuid.UUID `json:"key_id"`
	Role  Role      `json:"role"`
}

// Key is an API key.
type Key struct {
	ID           uuid.UUID  `json:"id"`
	Organisation string     `json:"organisation"`
	Name         string     `json:"name"`
	Role         Role       `json:"role"`
	CreatedAt    time.Time  `json:"created_at"`
	RevokedAt    *time.Time `json:"revoked_at"`
	// Secret is known only when the key is made.
	Secret string `json:"secret,omitempty"`
}

const keyColumns = "id, (select name from organisations where id = org_id) as organisation, name, role, created_at, revoked_at"

// A secret has 128 random bits, so a fast hash is enough.
func hashSecret(secret string) []byte {
	hash := sha256.Sum256([]byte(secret))
	return hash[:]
}

// Authenticate returns the holder of a key that has not been revoked.
func (s *Store) Authenticate(ctx context.Context, secret string) (*Caller, error) {
	return one[Caller](ctx, s.Pool, `
		select o.*, k.id as key_id, k.role from api_keys k join organisations o on o.id = k.org_id
		where k.hash = $1 and k.revoked_at is null`, hashSecret(secret))
}

// EnsureOrganisation returns the organisation of that name, which it creates if there is none.
func (s *Store) EnsureOrganisation(ctx context.Context, name string) (*Organisation, error) {
	return one[Organisation](ctx, s.Pool, `
		insert into organisations (name) values ($1) on conflict (name) do update set name = excluded.name returning *`, storable(name))
}

// SetModelOptIn says whether the organisation's source may go to the model.
func (s *Store) SetModelOptIn(ctx context.Context, org OrgID, optIn bool) error {
	_, err := s.Pool.Exec(ctx, "update organisations set model_opt_in = $2 where id = $1", org, optIn)
	return err
}

// CreateKey returns a new key with its secret.
func (s *Store) CreateKey(ctx context.Context, org OrgID, name string, role Role) (*Key, error) {
	return createKey(ctx, s.Pool, org, name, role)
}

func createKey(ctx context.Context, db querier, org OrgID, name string, role Role) (*Key, error) {
	secret := "sx_" + rand.Text()
	key, err := one[Key](ctx, db, "insert into api_keys (id, org_id, name, role, hash) values ($1, $2, $3, $4, $5) returning "+keyColumns,
		newID(), org, storable(name), role, hashSecret(secret))
	if err != nil {
		return nil, err
	}
	key.Secret = secret
	return key, nil
}

// CreateFirstKey makes the operator's admin key, unless that was ever done. The key
// counts only if keep succeeds.
func (s *Store) CreateFirstKey(ctx context.Context, keep func(secret string) error) error {
	return s.transact(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, "first key"); err != nil {
			return err
		}
		keyless, err := column[OrgID](ctx, tx, `
			select id from organisations o where operator and not exists (select from api_keys where org_id = o.id and name = 'admin.key')`)
		if err != nil || len(keyless) == 0 {
			return err
		}
		key, err := createKey(ctx, tx, keyless[0], "admin.key", Admin)
		if err != nil {
			return err
		}
		return keep(key.Secret)
	})
}

// Keys lists an organisation's keys, or with no name everyone's.
func (s *Store) Keys(ctx context.Context, organisation string) ([]Key, error) {
	return all[Key](ctx, s.Pool, "select * from (select "+keyColumns+" from api_keys) keys where $1 in ('', organisation) order by organisation, id", organisation)
}

// RevokeKey revokes one of an organisation's keys, or with no name anyone's.
func (s *Store) RevokeKey(ctx context.Context, organisation string, id uuid.UUID) error {
	_, err := value[uuid.UUID](ctx, s.Pool, `
		update api_keys set revoked_at = coalesce(revoked_at, now())
		where id = $2 and $1 in ('', (select name from organisations where id = org_id)) returning id`, organisation, id)
	return err
}
