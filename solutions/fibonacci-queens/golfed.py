n,x=map(int,input().split())
m=[0]*4;a,b=0,1
for i in range(1,n+1):
 if i==x:s=b;m[i%4-2]=a
 m[i%4]+=b*(i>x);a,b=b,a+b
T=lambda k:k*-~k*(k>0)
print(100-50*sum(T(m[i//2]-s)-T(m[i//2]-s-m[i//2-1-i%2*2])for i in range(8))/a/b)
