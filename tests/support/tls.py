"""Certificates for servers on loopback."""

import shutil
import ssl
import subprocess

import pytest


def certificate(path, days=1):
    """Write a self-signed certificate for 127.0.0.1, with its key beside it. With negative days, it has expired."""
    if not shutil.which("openssl"):
        pytest.skip("there is no openssl on the PATH to make a certificate with")
    key = path.with_suffix(".key")
    names = path.with_suffix(".names")
    names.write_text("subjectAltName=IP:127.0.0.1")
    ask = ("req", "-new", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-subj", f"/CN={path.stem}")
    request = subprocess.run(["openssl", *ask], capture_output=True, check=True).stdout
    sign = ("x509", "-req", "-signkey", key, "-days", str(days), "-extfile", names, "-out", path)
    subprocess.run(["openssl", *sign], input=request, capture_output=True, check=True)
    return path


def server_context(path):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(path, path.with_suffix(".key"))
    return context
