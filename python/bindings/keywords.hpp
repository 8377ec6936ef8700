#pragma once

#include <functional>
#include <tuple>

namespace quarkline::python {

/// A name in Python for a member of a struct, which is given by a pointer or an accessor.
template <class Access>
struct Member {
  const char* name;
  Access access;
};

template <class Access>
Member<Access> member(const char* name, Access access) {
  return {name, access};
}

template <class Access>
struct Required {
  Access access;
  auto& operator()(auto& options) const { return std::invoke(access, options); }
};

template <class Access>
inline constexpr bool is_required = false;
template <class Access>
inline constexpr bool is_required<Required<Access>> = true;

/// A keyword with no default, for a parameter that defines the physics.
template <class Access>
Member<Required<Access>> required(const char* name, Access access) {
  return {name, {access}};
}

/// The members of an options struct that a function takes as keywords.
template <class Options, class... Access>
struct Keywords {
  std::tuple<Member<Access>...> members;
};

template <class Options, class... Access>
Keywords<Options, Access...> keywords(Member<Access>... members) {
  return {{members...}};
}

template <class Options, class... First, class... Second>
Keywords<Options, First..., Second...> operator+(const Keywords<Options, First...>& first,
                                                 const Keywords<Options, Second...>& second) {
  return {std::tuple_cat(first.members, second.members)};
}

/// The keywords of a struct that is itself a member.
template <class Outer, class Inner, class... Access>
auto within(Inner Outer::* part, const Keywords<Inner, Access...>& inner) {
  const auto from_outer = [part](auto one) {
    const auto access = [=](Outer& outer) -> auto& { return std::invoke(one.access, outer.*part); };
    if constexpr (is_required<decltype(one.access)>) {
      return required(one.name, access);
    } else {
      return member(one.name, access);
    }
  };
  return std::apply([&](auto... members) { return keywords<Outer>(from_outer(members)...); },
                    inner.members);
}

}  // namespace quarkline::python
