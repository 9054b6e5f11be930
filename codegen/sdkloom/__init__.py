# SPDX-License-Identifier: Apache-2.0

"""Typed SDKs in several languages, kept in step with their contracts."""
