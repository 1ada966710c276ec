//! Lists of fixed capacity that are `Pod`. Macros declare them, as `Pod` cannot be derived for a generic struct.

/// The answer of a list that has no room.
#[derive(Clone, Copy, Debug)]
pub struct Full;

/// Declares a list. Rows past its length are stale, so they are neither compared nor copied.
macro_rules! table {
    ($(#[$doc:meta])* $name:ident: [$row:ty; $capacity:expr]) => {
        $(#[$doc])*
        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        pub struct $name {
            len: u64,
            rows: [$row; $capacity],
        }

        #[allow(dead_code, reason = "no one list needs every method")]
        impl $name {
            #[inline]
            pub fn push(&mut self, row: $row) -> Result<(), $crate::state::table::Full> {
                *self.rows.get_mut(self.len as usize).ok_or($crate::state::table::Full)? = row;
                self.len += 1;
                Ok(())
            }

            pub fn insert(&mut self, index: usize, row: $row) -> Result<(), $crate::state::table::Full> {
                self.push(row).map(|()| self[index..].rotate_right(1))
            }

            pub fn remove(&mut self, index: usize) -> $row {
                let row = self[index];
                if index + 1 < self.len() {
                    self.copy_within(index + 1.., index);
                }
                self.len -= 1;
                row
            }

            pub fn retain(&mut self, mut keep: impl FnMut(&mut $row) -> bool) {
                let mut kept = 0;
                for index in 0..self.len() {
                    if keep(&mut self.rows[index]) {
                        self.rows[kept] = self.rows[index];
                        kept += 1;
                    }
                }
                self.len = kept as u64;
            }

            #[inline]
            pub fn is_empty(&self) -> bool {
                self.len == 0
            }

            pub fn clear(&mut self) {
                self.len = 0;
            }

            /// Fetches its length and its first rows.
            #[inline]
            pub fn prefetch(&self) {
                $crate::state::prefetch::prefetch(self, size_of::<u64>() + 3 * size_of::<$row>());
            }

            #[inline]
            pub fn copy_from(&mut self, other: &Self) {
                self.len = other.len;
                if other.len > 0 {
                    self.copy_from_slice(other);
                }
            }
        }

        impl std::ops::Deref for $name {
            type Target = [$row];

            #[inline]
            fn deref(&self) -> &[$row] {
                &self.rows[..self.len as usize]
            }
        }

        impl std::ops::DerefMut for $name {
            #[inline]
            fn deref_mut(&mut self) -> &mut [$row] {
                &mut self.rows[..self.len as usize]
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                **self == **other
            }
        }

        impl Eq for $name {}

        stored_table!($name, $row, $capacity);
    };
}

/// Declares a table of state that few units have. Its rows are in the order of their owners.
macro_rules! side_table {
    ($(#[$doc:meta])* $name:ident, $rows:ident: [$row:ty; $capacity:expr]) => {
        table!($rows: [$row; $capacity]);
        stored_side_table!($name, $row, $capacity);

        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        pub struct $name {
            owners: UnitSet,
            rows: $rows,
        }

        #[allow(dead_code, reason = "no one table needs every method")]
        impl $name {
            #[inline]
            pub fn owners(&self) -> UnitSet {
                self.owners
            }

            #[inline]
            pub fn has(&self, slot: Slot) -> bool {
                self.owners.has(slot)
            }

            #[inline]
            pub fn get(&self, slot: Slot) -> Option<$row> {
                self.has(slot).then(|| self.rows[self.rank(slot)])
            }

            #[inline]
            pub fn get_mut(&mut self, slot: Slot) -> Option<&mut $row> {
                let rank = self.has(slot).then(|| self.rank(slot))?;
                Some(&mut self.rows[rank])
            }

            /// Gives the unit this row, in place of any that it has.
            pub fn put(&mut self, slot: Slot, row: $row) -> Result<(), $crate::state::table::Full> {
                self.take(slot);
                self.rows.insert(self.rank(slot), row).map(|()| self.owners.insert(slot))
            }

            #[inline]
            pub fn take(&mut self, slot: Slot) -> Option<$row> {
                let rank = self.has(slot).then(|| self.rank(slot))?;
                self.owners.remove(slot);
                Some(self.rows.remove(rank))
            }

            #[inline]
            pub fn is_empty(&self) -> bool {
                self.rows.len == 0
            }

            /// Each owner with its row.
            #[inline]
            pub fn iter(&self) -> impl Iterator<Item = (Slot, $row)> {
                self.rows.iter().zip(self.owners).map(|(&row, slot)| (slot, row))
            }

            #[inline]
            pub fn rows(&self) -> &[$row] {
                &self.rows
            }

            pub fn rows_mut(&mut self) -> &mut [$row] {
                &mut self.rows
            }

            #[inline]
            pub(super) fn close_gap(&mut self, older: UnitSet, slots: usize) {
                UnitSet::close_gaps(std::slice::from_mut(&mut self.owners), older, slots);
            }

            #[inline]
            fn rank(&self, slot: Slot) -> usize {
                self.owners.count_before(slot)
            }

            #[inline]
            pub(super) fn prefetch(&self) {
                $crate::state::prefetch::prefetch(&self.owners, size_of::<UnitSet>());
                self.rows.prefetch();
            }

            #[inline]
            pub(super) fn copy_from(&mut self, other: &Self) {
                if !(self.is_empty() && other.is_empty()) {
                    self.owners = other.owners;
                    self.rows.copy_from(&other.rows);
                }
            }
        }
    };
}
