//! Which proxy the environment or the system has set for an address.
//!
//! The HTTP library's own search connects directly when it meets a setting that it does not
//! understand, and does not ask macOS. Here such a setting is an error.

use ureq::Proxy;
use url::{Host, Url};

use crate::storage::ReadError;

#[derive(Default)]
struct ProxySettings {
    /// The one for the address's scheme.
    proxy: Option<String>,
    /// A script chooses the proxy.
    has_script: bool,
    /// Hosts that are reached directly.
    exceptions: Vec<String>,
}

pub fn for_address(url: &Url) -> Result<Option<Proxy>, ReadError> {
    let variable = |name: &str| {
        let values = [name.into(), name.to_uppercase()].map(std::env::var);
        values.into_iter().flatten().find(|value| !value.trim().is_empty())
    };
    let names = [&format!("{}_proxy", url.scheme()), "all_proxy", "https_proxy", "http_proxy"];
    let mut settings = match names.into_iter().find_map(variable) {
        Some(proxy) => ProxySettings { proxy: Some(proxy), ..ProxySettings::default() },
        None if is_this_machine(url) => ProxySettings::default(),
        None => of_the_system(url.scheme()),
    };
    settings.exceptions.extend(variable("no_proxy").iter().flat_map(|list| items(list)));
    settings.choose(url.host_str().unwrap_or_default())
}

fn is_this_machine(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

fn items(list: &str) -> Vec<String> {
    list.split([',', ';', ' ']).filter(|item| !item.is_empty()).map(String::from).collect()
}

impl ProxySettings {
    fn choose(self, host: &str) -> Result<Option<Proxy>, ReadError> {
        if self.exceptions.iter().any(|exception| covers(&exception.to_lowercase(), host)) {
            return Ok(None);
        }
        match self.proxy {
            // Its text is not shown, as it may hold a password.
            Some(proxy) => Proxy::new(proxy.trim()).map(Some).map_err(|_| {
                ReadError::lasting("the proxy that is set is not an http, https or socks address")
            }),
            None if self.has_script => Err(ReadError::lasting(
                "the system chooses its proxy by a script, which Tilewright cannot run; \
                 name the proxy in ALL_PROXY, or set NO_PROXY to * to connect directly",
            )),
            None => Ok(None),
        }
    }
}

/// `<local>` is Windows's word for any host with no dot in its name.
fn covers(exception: &str, host: &str) -> bool {
    let host = host.trim_matches(['[', ']']);
    match exception.split_once('*') {
        Some((start, end)) => host.starts_with(start) && host.ends_with(end),
        None if exception == "<local>" => !host.contains(['.', ':']),
        None => {
            let domain = exception.trim_matches(['.', '[', ']']);
            host == domain || host.ends_with(&format!(".{domain}"))
        }
    }
}

/// Windows has one `host:port` for all schemes, or a list such as `http=host:port;socks=host:port`.
#[cfg(any(windows, test))]
fn in_windows_list(list: &str, scheme: &str) -> Option<String> {
    let entries = items(list);
    let named = |name: &str| {
        entries
            .iter()
            .find_map(|entry| entry.strip_prefix(name)?.strip_prefix('='))
            .map(String::from)
    };
    named(scheme)
        .or_else(|| entries.iter().find(|entry| !entry.contains('=')).cloned())
        .or_else(|| Some(format!("socks4://{}", named("socks")?)))
}

#[cfg(windows)]
fn of_the_system(scheme: &str) -> ProxySettings {
    let user = winreg::RegKey::predef(winreg::enums::HKEY_CURRENT_USER);
    let Ok(key) = user.open_subkey(r"Software\Microsoft\Windows\CurrentVersion\Internet Settings")
    else {
        return ProxySettings::default();
    };
    let text = |name: &str| key.get_value::<String, _>(name).unwrap_or_default();
    let is_on = key.get_value::<u32, _>("ProxyEnable").is_ok_and(|on| on != 0);
    ProxySettings {
        proxy: in_windows_list(&text("ProxyServer"), scheme).filter(|_| is_on),
        has_script: !text("AutoConfigURL").is_empty(),
        exceptions: items(&text("ProxyOverride")),
    }
}

#[cfg(target_os = "macos")]
fn of_the_system(scheme: &str) -> ProxySettings {
    use system_configuration::core_foundation::array::CFArray;
    use system_configuration::core_foundation::base::{CFType, TCFType};
    use system_configuration::core_foundation::number::CFNumber;
    use system_configuration::core_foundation::string::CFString;
    use system_configuration::dynamic_store::SCDynamicStoreBuilder;

    let store = SCDynamicStoreBuilder::new("tilewright").build();
    let Some(all) = store.and_then(|store| store.get_proxies()) else {
        return ProxySettings::default();
    };
    let value = |key: &str| all.find(CFString::new(key)).map(|value| CFType::clone(&value));
    let number = |key: &str| value(key)?.downcast::<CFNumber>()?.to_i64();
    let server = |kind: &str, protocol: &str| {
        let host = value(&format!("{kind}Proxy"))?.downcast::<CFString>()?;
        let port = number(&format!("{kind}Port")).unwrap_or(80);
        (number(&format!("{kind}Enable"))? != 0).then(|| format!("{protocol}://{host}:{port}"))
    };
    let mut exceptions = Vec::new();
    if let Some(list) = value("ExceptionsList").and_then(|list| list.downcast::<CFArray>()) {
        // SAFETY: the array holds Core Foundation objects, and outlives each use of one.
        let entries = list.iter().map(|entry| unsafe { CFType::wrap_under_get_rule(*entry) });
        exceptions
            .extend(entries.filter_map(|entry| Some(entry.downcast::<CFString>()?.to_string())));
    }
    if number("ExcludeSimpleHostnames") == Some(1) {
        exceptions.push("<local>".into());
    }
    ProxySettings {
        proxy: server(&scheme.to_uppercase(), "http").or_else(|| server("SOCKS", "socks5h")),
        has_script: number("ProxyAutoConfigEnable") == Some(1),
        exceptions,
    }
}

/// Other systems keep theirs in the environment.
#[cfg(not(any(windows, target_os = "macos")))]
fn of_the_system(_scheme: &str) -> ProxySettings {
    ProxySettings::default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_the_windows_setting_names_a_proxy() {
        let found = ["all:1", "http=a:1;https=b:2", "ftp=a:1;socks=c:3", "ftp=a:1"]
            .map(|list| in_windows_list(list, "https").unwrap_or_default());
        assert_eq!(found, ["all:1", "b:2", "socks4://c:3", ""]);
    }

    #[test]
    fn a_script_is_refused_but_for_the_exceptions() {
        let is_direct = |host| {
            let exceptions = items("<local>;*.LAN, example.com;10.*");
            ProxySettings { proxy: None, has_script: true, exceptions }.choose(host).is_ok()
        };
        assert!(
            ["nas", "a.lan", "example.com", "cdn.example.com", "10.0.0.1"]
                .into_iter()
                .all(is_direct)
        );
        assert!(!["a.plan", "notexample.com", "110.0.0.1"].into_iter().any(is_direct));
    }
}
