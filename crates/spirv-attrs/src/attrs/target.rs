//! What a module needs, and what a target offers.

use ir_attrs::{ChildMap, DialectAttr, Entity, Parser, Printer, Result};

use super::ResourceLimits;
use crate::enums::{Capability, ClientAPI, DeviceType, Extension, Vendor, Version};
use crate::types::{parse_case, parse_word};

/// The number that MLIR uses for a device that is not named.
const UNKNOWN_DEVICE_ID: u32 = 0x7FFF_FFFF;

ir_attrs::define_attr! {
    /// `#spirv.vce<v1.3, [Shader], [SPV_KHR_8bit_storage]>`: a version, capabilities and extensions.
    #[doc(alias = "VerCapExtAttr")]
    pub struct Vce as "spirv.vce" = "`<` params `>`" {
        /// The version of SPIR-V.
        pub version: Version,
        /// The capabilities, as listed: those that they imply are not added.
        pub capabilities: Vec<Capability>,
        /// The extensions.
        pub extensions: Vec<Extension>,
    }
}

/// `#spirv.target_env<#spirv.vce<...>, api=Vulkan, AMD:DiscreteGPU, #spirv.resource_limits<>>`.
#[doc(alias = "TargetEnvAttr")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TargetEnv {
    /// The newest version, and the capabilities and extensions on offer.
    pub vce: Vce,
    /// The API that loads the module.
    pub client_api: ClientAPI,
    /// Who made the device.
    pub vendor: Vendor,
    /// What kind of device it is.
    pub device_type: DeviceType,
    /// The vendor's number for the device.
    pub device_id: Option<u32>,
    /// What the device can hold.
    pub limits: ResourceLimits,
}

impl From<Vce> for TargetEnv {
    /// Any device that offers `vce`, with the default limits.
    fn from(vce: Vce) -> Self {
        Self {
            vce,
            client_api: ClientAPI::Unknown,
            vendor: Vendor::Unknown,
            device_type: DeviceType::Unknown,
            device_id: None,
            limits: ResourceLimits::default(),
        }
    }
}

fn parse_whole<A: DialectAttr + Clone>(p: &mut Parser<'_>) -> Result<A> {
    if p.peek() != b'#' {
        return Err(p.expected(&format!("`#{}`", A::NAME)));
    }
    super::parse_stripped(p)
}

impl DialectAttr for TargetEnv {
    const NAME: &'static str = "spirv.target_env";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let mut env = Self::from(p.delimited("<", ",", parse_whole::<Vce>)?);
        if p.eat_keyword("api") {
            env.client_api = p.delimited("=", ",", parse_case)?;
        }
        if p.peek_identifier().is_some() {
            env.vendor = parse_case(p)?;
            if p.eat(":") {
                env.device_type = parse_case(p)?;
                let id = p.eat(":").then(|| parse_word(p)).transpose()?;
                env.device_id = id.filter(|&id| id != UNKNOWN_DEVICE_ID);
            }
            p.expect(",")?;
        }
        env.limits = parse_whole(p)?;
        p.expect(">").map(|()| env)
    }

    fn print(&self, p: &mut Printer<'_>) {
        self.vce.print(p.text("<#").text(Vce::NAME));
        if self.client_api != ClientAPI::Unknown {
            p.text(", api=").text(self.client_api.as_str());
        }
        // As in MLIR, each part of the device means something only after the one before it.
        if self.vendor != Vendor::Unknown {
            p.text(", ").text(self.vendor.as_str());
            if self.device_type != DeviceType::Unknown {
                p.text(":").text(self.device_type.as_str());
                self.device_id.into_iter().for_each(|id| _ = p.text(":").integer(id));
            }
        }
        self.limits.print(p.text(", #").text(ResourceLimits::NAME));
        p.text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        self.limits.for_each_child(visit);
    }

    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        Ok(Self { limits: self.limits.map_children(map)?, ..self.clone() })
    }
}
