//! Typed references between the parts of a model.

use super::Name;

macro_rules! define_id {
    ($name:ident $doc:literal $index_doc:literal) => {
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            pub(crate) fn from_index(index: usize) -> Self {
                Self(index as u32)
            }

            #[doc = $index_doc]
            pub fn to_index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

define_id! {
    OperandKindId
    "Identifies an operand kind of the core grammar or of a set. Index the [`Model`](super::Model) with it."
    "Returns the kind's position in [`Model::iter_all_kinds`](super::Model::iter_all_kinds)."
}

define_id! {
    CapabilityId
    "Identifies a capability. Index the [`Model`](super::Model) with it."
    "Returns the capability's position in [`Model::get_capabilities`](super::Model::get_capabilities)."
}

/// A reference to an operand kind or a capability.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Reference<Id> {
    /// The model has the referenced item.
    Resolved(Id),
    /// An extended set names something that neither it nor the core grammar declares. Its header is valid anyway.
    Unresolved(Box<Name>),
}

impl<Id: Copy> Reference<Id> {
    /// Returns the id if the reference is resolved.
    pub fn get_id(&self) -> Option<Id> {
        match self {
            Self::Resolved(id) => Some(*id),
            Self::Unresolved(_) => None,
        }
    }
}
