// Nine UAVs and a bool input, for validators that count records and know no bool.
// dxc: -T ps_6_0 -validator-version 1.4 -Zi -Fd unused.pdb

RWByteAddressBuffer a, b, c, d, e, f, g, h, i;

void main(bool flag : FLAG) {
  a.Store(0, flag + b.Load(0) + c.Load(0) + d.Load(0) + e.Load(0) + f.Load(0) + g.Load(0) +
                 h.Load(0) + i.Load(0));
}
