//! How snapshots store the state's containers. The macros that declare the state call these, so no field can be left
//! out. Without the `serde` feature they come to nothing.

macro_rules! stored_battle {
    ($($field:ident: $type:ty $(= $default:ident)?,)*) => {
        /// A battle's fields, of which those that older snapshots lack have a default. `Battle` itself is not `Deserialize`, so none can be loaded unchecked.
        #[cfg(feature = "serde")]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct StoredBattle {
            $($(#[serde($default)])? $field: $type,)*
        }

        #[cfg(feature = "serde")]
        impl StoredBattle {
            pub fn of(battle: &Battle) -> Self {
                Self { $($field: battle.$field,)* }
            }

            pub fn unchecked(&self) -> Battle {
                Battle { $($field: self.$field,)* padding: Zeroable::zeroed() }
            }
        }
    };
}

/// Units are stored as columns of one length, their sets and their side tables. `as` gives the name under which
/// snapshots store a table, if that is not its own.
macro_rules! stored_units {
    ({ $($column:ident: $value:ty,)* } { $($table:ident $(as $stored:literal)?: $table_type:ty,)* }) => {
        #[cfg(feature = "serde")]
        const _: () = {
            use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

            #[derive(Serialize, Deserialize)]
            #[serde(deny_unknown_fields)]
            struct Stored {
                $($column: Vec<$value>,)*
                sets: Sets,
                $(#[serde(default = "Zeroable::zeroed" $(, rename = $stored)?)] $table: $table_type,)*
            }

            impl Serialize for Units {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    let Self { $($column,)* sets, len: _, $($table,)* } = self;
                    let stored = Stored { $($column: $column.0[..self.len()].to_vec(),)* sets: *sets, $($table: *$table,)* };
                    stored.serialize(serializer)
                }
            }

            impl<'de> Deserialize<'de> for Units {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let stored = Stored::deserialize(deserializer)?;
                    let lengths = [$(stored.$column.len()),*];
                    let len = lengths[0];
                    if len > limits::UNITS || lengths.iter().any(|&other| other != len) {
                        return Err(de::Error::custom("the columns must be of one length, within the limit on units"));
                    }
                    let mut units = Self { sets: stored.sets, len: len as _, $($table: stored.$table,)* ..Self::zeroed() };
                    $(units.$column.0[..len].copy_from_slice(&stored.$column);)*
                    Ok(units)
                }
            }
        };
    };
}

/// A table is stored as a list of its rows.
macro_rules! stored_table {
    ($name:ident, $row:ty, $capacity:expr) => {
        #[cfg(feature = "serde")]
        const _: () = {
            use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

            impl Serialize for $name {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    (**self).serialize(serializer)
                }
            }

            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let mut table: Self = bytemuck::Zeroable::zeroed();
                    for row in Vec::<$row>::deserialize(deserializer)? {
                        table.push(row).map_err(|_| de::Error::custom(format_args!("more than {} rows", $capacity)))?;
                    }
                    Ok(table)
                }
            }
        };
    };
}

/// A side table is stored as a list of pairs of an owner and its row.
macro_rules! stored_side_table {
    ($name:ident, $row:ty, $capacity:expr) => {
        #[cfg(feature = "serde")]
        const _: () = {
            use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

            impl Serialize for $name {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    self.iter().collect::<Vec<_>>().serialize(serializer)
                }
            }

            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let mut table: Self = bytemuck::Zeroable::zeroed();
                    for (owner, row) in Vec::<(Slot, $row)>::deserialize(deserializer)? {
                        if owner == Slot::NONE || table.has(owner) || table.put(owner, row).is_err() {
                            let most = $capacity;
                            return Err(de::Error::custom(format_args!(
                                "needs at most {most} rows, each of another unit"
                            )));
                        }
                    }
                    Ok(table)
                }
            }
        };
    };
}
