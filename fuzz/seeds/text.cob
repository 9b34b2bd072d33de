Caligari V00.01ALH             
Grou V0.08 Id 1 Parent 0 Size 1
Name a_avatar
center 0 0 1
x axis 1 0 0
y axis 0 1 0
z axis 0 0 1
Transform
1 0 0 0
0 1 0 0
0 0 1 0
0 0 0 1
PolH V0.08 Id 2 Parent 1 Size 1
Name aw_pelvis
center 0 0 1
x axis 1 0 0
y axis 0 1 0
z axis 0 0 1
Transform
1 0 0 0
0 1 0 0
0 0 1 0
0 0 0 1
World Vertices 7
0 0 0
0 10 0
10 10 0
10 0 0
2 2 0
2 7 0
7 7 0
Texture Vertices 1
0 1
Faces 3
Face verts 4 flags 0 mat 0
<0,0> <1,0> <2,0> <3,0>
Hole verts 3
<4,0> <5,0> <6,0>
Face verts 3 flags 0 mat 0
<0,0> <1,0> <4,0>
Unit V0.01 Id 3 Parent 2 Size 1
Units 2
Mat1 V0.08 Id 4 Parent 2 Size 1
mat# 0
shader: phong  facet: auto40
rgb 1,0,0
alpha 1  ka 0.1  ks 0  exp 0  ior 1
texture: a.jpg
offset 0,0  repeats 1,1  flags 2
ShBx V0.04 Id 5 Parent 4 Size 1
Shader class: color
file name: string "b.jpg"
S repeat: float 2
END  V1.00 Id 0 Parent 0 Size 0
